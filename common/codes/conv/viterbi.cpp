#include "common/codes/conv/viterbi.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "common/bits/aligned.h"
#include "common/noise/observations.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/conv/viterbi.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::conv::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int16_t, Viterbi::kMaxLanes>;
using Vector = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());
using DecisionTag = hn::RebindToUnsigned<Tag>;
/// In each lane, a bit for each of up to 16 states: whether its survivor came from the odd state.
using Decisions = hn::Vec<DecisionTag>;
using PerLane = std::array<std::uint32_t, kLanes>;

// A path's cost is the sum of the LLRs where it sends a one, less the cost of state zero two steps earlier. Any state
// leads to any other in `memory` steps, which keeps costs well below that of a state which is ruled out.
constexpr std::int16_t kRuledOut = 25'000;
constexpr int kMostForOneStep = kMaxPolynomials * Llrs::kMax;
static_assert((kMaxConstraint + 2) * kMostForOneStep < kRuledOut && kRuledOut + 2 * kMostForOneStep <= INT16_MAX);

std::size_t lanes_kernel() { return kLanes; }

/// The cost of each pattern of outputs at one step, less `origin`. Returns the LLRs of the next.
HWY_INLINE const std::int16_t* weigh_outputs(const std::int16_t* llrs, std::size_t outputs, std::uint32_t sent,
                                             Vector origin, Vector* costs) {
  costs[0] = hn::Neg(origin);
  for (std::size_t bit = 1; bit < std::size_t{1} << outputs; bit *= 2) {
    Vector llr = hn::Zero(Tag());
    if ((sent & bit) != 0) llr = hn::LoadU(Tag(), std::exchange(llrs, llrs + kLanes));
    for (std::size_t lower = 0; lower < bit; ++lower) costs[bit + lower] = hn::Add(costs[lower], llr);
  }
  return llrs;
}

HWY_INLINE void keep_cheaper(Vector from_even, Vector from_odd, std::int16_t* metric, Decisions& decisions) {
  hn::Store(hn::Min(from_even, from_odd), Tag(), metric);
  // A mean with all ones or all zeros shifts that bit in at the top, and is exact while the lowest bit is clear.
  const Vector odd = hn::VecFromMask(Tag(), hn::Lt(from_odd, from_even));
  decisions = hn::AverageRound(decisions, hn::BitCast(DecisionTag(), odd));
}

/// One step of the trellis. Returns where the decisions of the next go.
template <std::size_t RunLength>
HWY_INLINE std::uint16_t* advance(std::span<const std::uint32_t> members, const Viterbi::Outputs* outputs,
                                  const Vector* costs, const std::int16_t* before, std::int16_t* after,
                                  std::uint16_t* out) {
  const std::size_t runs_in_word =
      RunLength == Viterbi::kMostInWord ? 1 : std::min(members.size(), Viterbi::kMostInWord) / RunLength;
  std::int16_t* const after_high = after + members.size() * kLanes;
  for (auto member = members.begin(); member != members.end(); out += kLanes) {
    Decisions decisions = hn::Zero(DecisionTag());
    for (std::size_t run = 0; run < runs_in_word; ++run, ++outputs) {
      const Vector even_low = costs[(*outputs)[0]], odd_low = costs[(*outputs)[1]];
      const Vector even_high = costs[(*outputs)[2]], odd_high = costs[(*outputs)[3]];
#pragma GCC unroll 8
      for (std::size_t done = 0; done < RunLength; ++done) {
        const std::size_t low = *member++;
        const Vector even = hn::Load(Tag(), before + 2 * low), odd = hn::Load(Tag(), before + 2 * low + kLanes);
        keep_cheaper(hn::Add(even, even_low), hn::Add(odd, odd_low), after + low, decisions);
        keep_cheaper(hn::Add(even, even_high), hn::Add(odd, odd_high), after_high + low, decisions);
      }
    }
    hn::Store(decisions, DecisionTag(), out);
  }
  return out;
}

/// Runs the trellis forward, and returns the state that each lane's path ends in.
template <std::size_t RunLength>
PerLane find_survivors(const Trellis& trellis, const Viterbi::Butterflies& butterflies,
                       const Viterbi::Stretches& stretches, std::uint16_t* decisions) {
  const std::size_t states = trellis.states();
  const std::span members(butterflies.members);
  const Viterbi::Outputs* const outputs = butterflies.outputs.data();
  std::array<Vector, std::size_t{1} << kMaxConstraint> metrics;
  std::array<Vector, std::size_t{1} << kMaxPolynomials> costs;
  Vector *before = metrics.data(), *after = before + states;
  std::fill_n(before, 2 * states, hn::Zero(Tag()));
  Vector origin = hn::Zero(Tag());
  const std::uint64_t from_zero = stretches.from_zero;
  const auto starts_at_zero = hn::LoadMaskBits(Tag(), reinterpret_cast<const std::uint8_t*>(&from_zero));

  const std::int16_t* llrs = stretches.llrs;
  for (std::size_t step = 0, phase = 0; step < stretches.steps; ++step) {
    // At first the oldest bit of a state is one from before the frame.
    for (std::size_t odd = 1; step < trellis.memory && odd < states; odd += 2)
      before[odd] = hn::IfThenElse(starts_at_zero, hn::Set(Tag(), kRuledOut), before[odd]);
    // `after` still has the last step but one, so this need not wait for the last.
    origin = hn::Sub(after[0], origin);
    llrs = weigh_outputs(llrs, trellis.polynomials.size(), trellis.sent[phase], origin, costs.data());
    if (++phase == trellis.period()) phase = 0;
    decisions = advance<RunLength>(members, outputs, costs.data(), reinterpret_cast<const std::int16_t*>(before),
                                   reinterpret_cast<std::int16_t*>(after), decisions);
    std::swap(before, after);
  }

  Vector least = before[0], cheapest = hn::Zero(Tag());
  for (std::size_t state = 1; state < states; ++state) {
    cheapest = hn::IfThenElse(hn::Lt(before[state], least), hn::Set(Tag(), static_cast<std::int16_t>(state)), cheapest);
    least = hn::Min(least, before[state]);
  }
  std::array<std::int16_t, kLanes> cheapest_of{};
  hn::StoreU(cheapest, Tag(), cheapest_of.data());
  PerLane ends{};
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    ends[lane] = ((stretches.to_zero >> lane) & 1) != 0 ? 0 : cheapest_of[lane];
  return ends;
}

/// Each decision is the input that left the state at that step. A lane's path gathers them, with the earliest lowest,
/// so that its lowest bits are the state. Lanes take turns, since each waits on its own last load.
void trace_back(const Viterbi::Butterflies& butterflies, const std::uint16_t* decisions, std::size_t count,
                PerLane paths, std::uint8_t* inputs) {
  const std::size_t stride = bytes_for(count), states = butterflies.places.size(), words = butterflies.words();
  const Viterbi::Place* const places = butterflies.places.data();
  for (std::size_t at = count; at-- > 0;) {
    const std::uint16_t* const of_step = decisions + at * words * kLanes;
#pragma GCC unroll 32
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const Viterbi::Place& place = places[paths[lane] & (states - 1)];
      paths[lane] = 2 * paths[lane] + ((of_step[place.offset + lane] >> place.bit) & 1);
    }
    if (at % 8 != 0) continue;
    for (std::size_t lane = 0; lane < kLanes; ++lane) inputs[lane * stride + at / 8] = paths[lane];
  }
}

void search_kernel(const Trellis& trellis, const Viterbi::Butterflies& butterflies, const Viterbi::Stretches& stretches,
                   Buffer<std::uint16_t>& space, std::uint8_t* inputs) {
  constexpr std::array kByRunLength = {find_survivors<1>, find_survivors<2>, find_survivors<4>, find_survivors<8>};
  const std::size_t of_step = butterflies.words() * kLanes;
  std::uint16_t* const decisions = take_aligned(space, stretches.steps * of_step);
  const PerLane ends =
      kByRunLength[std::countr_zero(butterflies.run_length())](trellis, butterflies, stretches, decisions);
  trace_back(butterflies, decisions + trellis.memory * of_step, stretches.steps - trellis.memory, ends, inputs);
}

}  // namespace noisewire::conv::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::conv {

HWY_EXPORT(lanes_kernel);
HWY_EXPORT(search_kernel);

Viterbi::Viterbi(const Trellis& trellis) : trellis_(&trellis) {
  std::map<Outputs, std::vector<std::uint32_t>> groups;
  for (std::uint32_t low = 0; low < trellis.states() / 2; ++low) {
    Outputs outputs{};
    for (std::size_t branch = 0; branch < outputs.size(); ++branch)
      outputs[branch] = trellis.outputs(std::size_t{2} * low + branch % 2 + branch / 2 * trellis.states());
    groups[outputs].push_back(low * lanes());
  }
  for (const auto& [outputs, members] : groups) {
    butterflies_.outputs.insert(butterflies_.outputs.end(), divide_up(members.size(), kMostInWord), outputs);
    butterflies_.members.insert(butterflies_.members.end(), members.begin(), members.end());
  }
  butterflies_.places.resize(trellis.states());
  const std::size_t bits_used = 2 * butterflies_.in_word();
  for (std::size_t turn = 0; turn < trellis.states(); ++turn) {
    butterflies_.places[butterflies_.members[turn / 2] / lanes() + turn % 2 * trellis.states() / 2] = {
        .offset = static_cast<std::uint16_t>(turn / bits_used * lanes()),
        .bit = static_cast<std::uint16_t>(2 * kMostInWord - bits_used + turn % bits_used)};
  }
}

std::size_t Viterbi::lanes() { return HWY_DYNAMIC_DISPATCH(lanes_kernel)(); }

void Viterbi::search(const Stretches& stretches) {
  const std::size_t count = stretches.steps - trellis_->memory;
  std::uint8_t* const inputs = input_space_.take(kMaxLanes * bytes_for(count)).data();
  HWY_DYNAMIC_DISPATCH(search_kernel)(*trellis_, butterflies_, stretches, decisions_, inputs);
  first_inputs_ = {inputs, count};
}

ConstBits Viterbi::inputs(std::size_t lane) const {
  return {first_inputs_.data + lane * bytes_for(first_inputs_.size), first_inputs_.size};
}

}  // namespace noisewire::conv
#endif
