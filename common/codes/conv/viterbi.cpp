#include "common/codes/conv/viterbi.h"

#include <algorithm>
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
/// A bit for each lane: whether the survivor came from the odd state.
using Decision = hwy::UnsignedFromSize<std::max<std::size_t>(1, kLanes / 8)>;
using Metrics = std::array<Vector, std::size_t{1} << (kMaxConstraint - 1)>;
using PerLane = std::array<std::uint32_t, kLanes>;

// A path's cost is the sum of the LLRs where it sends a one, less the cost of state zero a step earlier. Any state
// leads to any other in `memory` steps, which keeps costs well below that of a state which is ruled out.
constexpr std::int16_t kRuledOut = 25'000;
constexpr int kMostForOneStep = kMaxPolynomials * Llrs::kMax;
static_assert((kMaxConstraint + 1) * kMostForOneStep < kRuledOut && kRuledOut + 2 * kMostForOneStep <= INT16_MAX);

std::size_t lanes_kernel() { return kLanes; }

/// The cost of each pattern of outputs at one step. Returns the LLRs of the next.
HWY_INLINE const std::int16_t* weigh_outputs(const std::int16_t* llrs, std::size_t outputs, std::uint32_t sent,
                                             Vector* costs) {
  costs[0] = hn::Zero(Tag());
  for (std::size_t bit = 1; bit < std::size_t{1} << outputs; bit *= 2) {
    Vector llr = hn::Zero(Tag());
    if ((sent & bit) != 0) llr = hn::LoadU(Tag(), std::exchange(llrs, llrs + kLanes));
    for (std::size_t lower = 0; lower < bit; ++lower) costs[bit + lower] = hn::Add(costs[lower], llr);
  }
  return llrs;
}

HWY_INLINE void keep_cheaper(Vector from_even, Vector from_odd, Vector& metric, Decision& decision) {
  metric = hn::Min(from_even, from_odd);
  std::uint64_t odd = 0;
  hn::StoreMaskBits(Tag(), hn::Lt(from_odd, from_even), reinterpret_cast<std::uint8_t*>(&odd));
  decision = odd;
}

/// Runs the trellis forward, and returns the state that each lane's path ends in.
PerLane find_survivors(const Trellis& trellis, const Viterbi::Butterflies& butterflies,
                       const Viterbi::Stretches& stretches, Decision* HWY_RESTRICT decisions) {
  const std::size_t states = trellis.states(), half = states / 2, group_size = half / butterflies.outputs.size();
  Metrics one, other;
  std::array<Vector, std::size_t{1} << kMaxPolynomials> costs;
  Vector *before = one.data(), *after = other.data();
  std::fill_n(before, states, hn::Zero(Tag()));
  const std::uint64_t from_zero = stretches.from_zero;
  const auto starts_at_zero = hn::LoadMaskBits(Tag(), reinterpret_cast<const std::uint8_t*>(&from_zero));

  const std::int16_t* llrs = stretches.llrs;
  for (std::size_t step = 0, phase = 0; step < stretches.steps; ++step, decisions += states) {
    // At first the oldest bit of a state is one from before the frame.
    for (std::size_t odd = 1; step < trellis.memory && odd < states; odd += 2)
      before[odd] = hn::IfThenElse(starts_at_zero, hn::Set(Tag(), kRuledOut), before[odd]);
    llrs = weigh_outputs(llrs, trellis.polynomials.size(), trellis.sent[phase], costs.data());
    if (++phase == trellis.period()) phase = 0;

    const Vector origin = before[0];
    const std::uint32_t* member = butterflies.members.data();
    for (const auto& outputs : butterflies.outputs) {
      const Vector even_low = hn::Sub(costs[outputs[0]], origin), odd_low = hn::Sub(costs[outputs[1]], origin);
      const Vector even_high = hn::Sub(costs[outputs[2]], origin), odd_high = hn::Sub(costs[outputs[3]], origin);
      for (const std::uint32_t* const end = member + group_size; member != end; ++member) {
        const std::size_t low = *member, high = low + half;
        const Vector even = before[2 * low], odd = before[2 * low + 1];
        keep_cheaper(hn::Add(even, even_low), hn::Add(odd, odd_low), after[low], decisions[low]);
        keep_cheaper(hn::Add(even, even_high), hn::Add(odd, odd_high), after[high], decisions[high]);
      }
    }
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
void trace_back(const Decision* decisions, std::size_t states, std::size_t count, PerLane paths, std::uint8_t* inputs) {
  const std::size_t stride = bytes_for(count);
  for (std::size_t at = count; at-- > 0;) {
    const Decision* const of_step = decisions + at * states;
#pragma GCC unroll 32
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      paths[lane] = 2 * paths[lane] + ((of_step[paths[lane] & (states - 1)] >> lane) & 1);
    if (at % 8 != 0) continue;
    for (std::size_t lane = 0; lane < kLanes; ++lane) inputs[lane * stride + at / 8] = paths[lane];
  }
}

void search_kernel(const Trellis& trellis, const Viterbi::Butterflies& butterflies, const Viterbi::Stretches& stretches,
                   Buffer<std::uint32_t>& space, std::uint8_t* inputs) {
  const std::size_t states = trellis.states();
  auto* const decisions =
      reinterpret_cast<Decision*>(take_aligned(space, stretches.steps * states / 4 * sizeof(Decision)));
  const PerLane ends = find_survivors(trellis, butterflies, stretches, decisions);
  trace_back(decisions + trellis.memory * states, states, stretches.steps - trellis.memory, ends, inputs);
}

}  // namespace noisewire::conv::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::conv {

HWY_EXPORT(lanes_kernel);
HWY_EXPORT(search_kernel);

Viterbi::Viterbi(const Trellis& trellis) : trellis_(&trellis) {
  std::map<std::array<std::uint8_t, 4>, std::vector<std::uint32_t>> groups;
  for (std::uint32_t low = 0; low < trellis.states() / 2; ++low) {
    std::array<std::uint8_t, 4> outputs{};
    for (std::size_t branch = 0; branch < outputs.size(); ++branch)
      outputs[branch] = trellis.outputs(std::size_t{2} * low + branch % 2 + branch / 2 * trellis.states());
    groups[outputs].push_back(low);
  }
  for (const auto& [outputs, members] : groups) {
    butterflies_.outputs.push_back(outputs);
    butterflies_.members.insert(butterflies_.members.end(), members.begin(), members.end());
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
