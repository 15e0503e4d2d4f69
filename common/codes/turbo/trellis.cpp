#include "common/codes/turbo/trellis.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/noise/observations.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/turbo/trellis.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

#include "common/codes/turbo/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace noisewire::turbo::HWY_NAMESPACE {

// No sum saturates, so none may overflow. States lie within three steps of one another, or within kImpossible at the
// ends of a frame, and both recursions are brought back to zero on the same rows.
constexpr int kMaxExtrinsic = 1023, kMaxCorrection = 255;
constexpr int kMaxStep = kMaxExtrinsic + 2 * Llrs::kMax + kMaxCorrection;
constexpr int kImpossible = 4 * kMaxStep;
constexpr std::size_t kDriftRows = 8;
static_assert(kImpossible + (kTailSteps + kDriftRows + 2) * kMaxStep <= INT16_MAX);

/// The least LLR at which a bit counts as settled.
constexpr int kSettled = Llrs::kTypical;

/// The likelihood of each state, as a logarithm: for one part of the lanes, and for all.
using Metrics = std::array<Vector, kStates>;
using StateRows = std::array<Row, kStates>;

/// Adds probabilities by keeping the larger.
struct MaxLog {
  HWY_INLINE Vector operator()(Vector a, Vector b) const { return hn::Max(a, b); }
};

/// Adds the correction log(1 + e^-d) for a difference d, as log 2 (1 - d / 5.7)^4, which is within 0.014 of it.
class LogSum {
 public:
  explicit LogSum(double unit) {
    const double usable = std::clamp(unit, std::numbers::ln2 / kMaxCorrection, kReach);
    const int slope = std::lround(kFixedOne * usable / kReach);
    slope_ = hn::Set(Tag(), slope);
    reach_ = hn::Set(Tag(), kFixedOne / slope);
    peak_ = hn::Set(Tag(), std::lround(std::numbers::ln2 / usable));
  }

  HWY_INLINE Vector operator()(Vector a, Vector b) const {
    const hn::RebindToUnsigned<Tag> magnitudes;
    const Vector larger = hn::Max(a, b), difference = hn::Sub(larger, hn::Min(a, b));
    const auto within_reach = hn::SaturatedSub(hn::BitCast(magnitudes, reach_), hn::BitCast(magnitudes, difference));
    const Vector nearness = hn::Mul(hn::BitCast(Tag(), within_reach), slope_);
    const Vector squared = hn::MulFixedPoint15(nearness, nearness);
    return hn::Add(larger, hn::MulFixedPoint15(hn::MulFixedPoint15(squared, squared), peak_));
  }

 private:
  static constexpr double kReach = 5.7;
  Vector slope_, reach_, peak_;
};

/// The LLRs of one step's bits. A branch earns those of the bits that it sends as 0.
struct Step {
  Vector input, parity;

  HWY_INLINE Vector extend(Vector metric, unsigned input_bit, unsigned parity_bit) const {
    if (input_bit == 0) return hn::Add(metric, parity_bit == 0 ? hn::Add(input, parity) : input);
    return parity_bit == 0 ? hn::Add(metric, parity) : metric;
  }
};

HWY_INLINE void normalise(Metrics& metrics) {
  const Vector base = metrics[0];
  for (Vector& metric : metrics) metric = hn::Sub(metric, base);
}

HWY_INLINE Metrics at_rest() {
  Metrics metrics;
  for (Vector& metric : metrics) metric = hn::Set(Tag(), -kImpossible);
  metrics[0] = hn::Zero(Tag());
  return metrics;
}

HWY_INLINE Metrics load_metrics(const Row* rows, std::size_t lane) {
  Metrics metrics;
  for (std::size_t state = 0; state < kStates; ++state) metrics[state] = load(rows[state], lane);
  return metrics;
}

HWY_INLINE void store_metrics(const Metrics& metrics, Row* rows, std::size_t lane) {
  for (std::size_t state = 0; state < kStates; ++state) store(metrics[state], rows[state], lane);
}

/// The forward-backward algorithm on one part of the lanes.
template <typename Sum>
class Recursions {
 public:
  HWY_INLINE Recursions(const Pass& pass, Sum sum, std::size_t lane)
      : sum_(sum),
        systematic_(pass.systematic != nullptr ? pass.systematic : &kZeros),
        systematic_mask_(pass.systematic != nullptr ? SIZE_MAX : 0),
        prior_(pass.prior),
        parity_(pass.parity),
        lane_(kPart == kLanes ? 0 : lane) {}

  HWY_INLINE Vector systematic(std::size_t row) const { return load(systematic_[row & systematic_mask_], lane_); }
  HWY_INLINE Vector prior(std::size_t row) const { return load(prior_[row], lane_); }
  HWY_INLINE Step step(std::size_t row) const {
    return {hn::Add(systematic(row), prior(row)), load(parity_[row], lane_)};
  }

  HWY_INLINE Metrics forward(const Metrics& before, const Step& step) const {
    Metrics after;
#pragma GCC unroll 8
    for (unsigned from = 0; from < kStates; ++from) {
#pragma GCC unroll 2
      for (unsigned input = 0; input < 2; ++input) {
        const auto [to, parity] = kBranches[from][input];
        const Vector path = step.extend(before[from], input, parity);
        after[to] = from % 2 == 0 ? path : sum_(after[to], path);  // States 2i and 2i + 1 lead to the same two.
      }
    }
    return after;
  }

  /// Shows `visit` each branch with the metric of the paths that go on from it.
  template <typename Visit>
  HWY_INLINE Metrics backward(const Metrics& after, const Step& step, Visit visit) const {
    Metrics before;
#pragma GCC unroll 8
    for (unsigned from = 0; from < kStates; ++from) {
#pragma GCC unroll 2
      for (unsigned input = 0; input < 2; ++input) {
        const auto [to, parity] = kBranches[from][input];
        const Vector onward = step.extend(after[to], input, parity);
        before[from] = input == 0 ? onward : sum_(before[from], onward);
        visit(from, input, parity, onward);
      }
    }
    return before;
  }
  HWY_INLINE Metrics backward(const Metrics& after, const Step& step) const {
    return backward(after, step, [](const auto&... /*branch*/) {});
  }

  /// Steps `metrics` backward, to meet those from `before`. Returns the LLRs of the step's bits given the whole window.
  HWY_INLINE Step meet(const Metrics& before, const Step& step, Metrics& metrics) const {
    std::array<std::array<Vector, 2>, 2> paths;  // By input, then parity.
    metrics = backward(metrics, step, [&](unsigned from, unsigned input, unsigned parity, Vector onward) HWY_ATTR {
      const Vector path = hn::Add(before[from], onward);
      const bool first_of_its_kind = from == 0 || from == 2;
      paths[input][parity] = first_of_its_kind ? path : sum_(paths[input][parity], path);
    });
    return {hn::Sub(sum_(paths[0][0], paths[0][1]), sum_(paths[1][0], paths[1][1])),
            hn::Sub(sum_(paths[0][0], paths[1][0]), sum_(paths[0][1], paths[1][1]))};
  }

  /// Steps from row `from` to row `to`, in either direction, and leaves the result normalised.
  HWY_INLINE Metrics warm_up(Metrics metrics, std::size_t from, std::size_t to) const {
    for (std::size_t row = from; row < to; ++row) {
      if (row % kDriftRows == 0) normalise(metrics);
      metrics = forward(metrics, step(row));
    }
    for (std::size_t row = from; row > to; --row) {
      if (row % kDriftRows == 0) normalise(metrics);
      metrics = backward(metrics, step(row - 1));
    }
    normalise(metrics);
    return metrics;
  }

 private:
  static constexpr Row kZeros{};

  Sum sum_;
  const Row* systematic_;
  std::size_t systematic_mask_;
  const Row *prior_, *parity_;
  std::size_t lane_;
};

/// The metrics at both ends of every window.
struct Ends {
  StateRows first, last;
};

HWY_INLINE void overrule(StateRows& rows, const Row& where, const Metrics& known, std::size_t lane) {
  const auto mask = hn::MaskFromVec(load(where, lane));
  for (std::size_t state = 0; state < kStates; ++state)
    store(hn::IfThenElse(mask, known[state], load(rows[state], lane)), rows[state], lane);
}

/// Each window warms up on its own rows, and hands the result to its neighbour.
template <typename Sum>
HWY_NOINLINE void find_ends(const Pass& pass, Sum sum, Ends& ends) {
  const Layout& layout = pass.layout;
  const std::size_t length = layout.windows.length, warm_up = pass.segments.warm_up;
  for (std::size_t lane = 0; lane < kLanes; lane += kPart) {
    const Recursions recursions(pass, sum, lane);
    const Metrics at_end = recursions.warm_up(load_metrics(pass.edges, lane), length - warm_up, length);
    for (std::size_t state = 0; state < kStates; ++state)
      store_shuffled(at_end[state], layout.to_next_window, ends.first[state], lane);
    const Metrics at_start = recursions.warm_up(load_metrics(pass.edges + kStates, lane), warm_up, 0);
    for (std::size_t state = 0; state < kStates; ++state)
      store_shuffled(at_start[state], layout.to_previous_window, ends.last[state], lane);
  }
  for (std::size_t lane = 0; lane < kLanes; lane += kPart) {
    const Recursions recursions(pass, sum, lane);
    Metrics tail = at_rest();
    for (std::size_t row = kTailBitsEach; row > 0; row -= 2)
      tail = recursions.backward(tail, {load(pass.tail[row - 2], lane), load(pass.tail[row - 1], lane)});
    normalise(tail);
    overrule(ends.first, layout.first_windows, at_rest(), lane);
    overrule(ends.last, layout.last_windows, tail, lane);
  }
}

/// Decodes one part of the lanes a segment at a time: forward, keeping every other row's metrics, and then backward.
/// Finding the rest again is quicker than storing them.
template <typename Sum, bool kWantsParity>
class Sweep {
 public:
  HWY_INLINE Sweep(const Pass& pass, Sum sum, std::size_t lane)
      : recursions_(pass, sum, lane),
        scale_(load(pass.scale, lane)),
        kept_(reinterpret_cast<Metrics*>(pass.scratch)),
        moves_(pass.route.moves.data()),
        shuffles_(pass.route.shuffles.data()),
        next_prior_(pass.next_prior),
        parity_extrinsic_(pass.parity_extrinsic),
        lane_(kPart == kLanes ? 0 : lane) {}

  /// Advances `metrics` over a segment, and saves those of row `edge_row` in `edge`.
  HWY_INLINE void forward(Metrics& metrics, std::size_t begin, std::size_t end, std::size_t edge_row, Row* edge) {
    for (std::size_t row = begin; row < end; row += 2) {
      if (row % kDriftRows == 0) normalise(metrics);
      if (row == edge_row) store_metrics(metrics, edge, lane_);
      for (std::size_t state = 0; state < kStates; ++state) kept_[(row - begin) / 2][state] = metrics[state];
      metrics = recursions_.forward(recursions_.forward(metrics, recursions_.step(row)), recursions_.step(row + 1));
    }
  }

  HWY_INLINE void backward(Metrics metrics, std::size_t begin, std::size_t end, std::size_t edge_row, Row* edge) {
    for (std::size_t row = end; row > begin;) {
      if (row % kDriftRows == 0) normalise(metrics);
      if (row == edge_row) store_metrics(metrics, edge, lane_);
      row -= 2;
      const Metrics& before = kept_[(row - begin) / 2];
      const Step first = recursions_.step(row), second = recursions_.step(row + 1);
      emit(row + 1, second, recursions_.meet(recursions_.forward(before, first), second, metrics));
      emit(row, first, recursions_.meet(before, first, metrics));
    }
  }

  HWY_INLINE LaneSet doubtful() const {
    const Vector unsure = hn::BroadcastSignBit(hn::Sub(weakest_, hn::Set(Tag(), kSettled)));
    return odd_lanes(hn::Or(unsure, overturned_), lane_);
  }

 private:
  HWY_INLINE Vector extrinsic(Vector belief, Vector given, std::int16_t limit) const {
    return clamp(hn::MulFixedPoint15(hn::Sub(belief, given), scale_), limit);
  }

  HWY_INLINE void emit(std::size_t row, const Step& given, const Step& beliefs) {
    const Vector guess = hn::BroadcastSignBit(beliefs.input), lowest_bit = hn::Set(Tag(), 1);
    weakest_ = hn::Min(weakest_, hn::Abs(beliefs.input));
    overturned_ = hn::Or(overturned_, hn::Xor(guess, recursions_.prior(row)));
    const Vector next = hn::Add(extrinsic(beliefs.input, given.input, kMaxExtrinsic), recursions_.systematic(row));
    const Route::Move move = moves_[row];
    store_shuffled(hn::Or(hn::AndNot(lowest_bit, next), hn::And(lowest_bit, guess)), shuffles_[move.shuffle],
                   next_prior_[move.row], lane_);
    if constexpr (kWantsParity)
      store(extrinsic(beliefs.parity, given.parity, Llrs::kMax), parity_extrinsic_[row], lane_);
  }

  Recursions<Sum> recursions_;
  Vector scale_, weakest_ = hn::Set(Tag(), kMaxStep), overturned_ = hn::Zero(Tag());
  Metrics* kept_;
  const Route::Move* moves_;
  const Shuffle* shuffles_;
  Row *next_prior_, *parity_extrinsic_;
  std::size_t lane_;
};

template <bool kWantsParity, typename Sum>
HWY_NOINLINE LaneSet sweep_part(const Pass& pass, Sum sum, const Ends& ends, std::size_t lane) {
  const std::size_t length = pass.layout.windows.length, warm_up = pass.segments.warm_up;
  Sweep<Sum, kWantsParity> sweep(pass, sum, lane);
  StateRows reached;
  Row* edge = pass.edges + kStates;
  for (std::size_t segment = 0; segment < pass.segments.count; ++segment, edge += kStates) {
    const std::size_t begin = pass.segments.start(segment), end = pass.segments.start(segment + 1);
    Metrics metrics = load_metrics(begin == 0 ? ends.first.data() : reached.data(), lane);
    sweep.forward(metrics, begin, end, length - warm_up, pass.edges);
    store_metrics(metrics, reached.data(), lane);
    metrics = load_metrics(end == length ? ends.last.data() : edge + kStates, lane);
    if (end < length) metrics = Recursions(pass, sum, lane).warm_up(metrics, end + warm_up, end);
    sweep.backward(metrics, begin, end, begin + warm_up, edge);
  }
  return sweep.doubtful();
}

template <typename Sum>
LaneSet run_pass_with(const Pass& pass, Sum sum) {
  Ends ends;
  find_ends(pass, sum, ends);
  const auto sweep = pass.parity_extrinsic != nullptr ? sweep_part<true, Sum> : sweep_part<false, Sum>;
  LaneSet doubtful = 0;
  for (std::size_t lane = 0; lane < kLanes; lane += kPart) doubtful |= sweep(pass, sum, ends, lane);
  apply_swaps(pass.route, pass.next_prior);
  return doubtful;
}

LaneSet run_pass_kernel(const Pass& pass) {
  return pass.unit ? run_pass_with(pass, LogSum(*pass.unit)) : run_pass_with(pass, MaxLog());
}

}  // namespace noisewire::turbo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::turbo {

HWY_EXPORT(run_pass_kernel);

LaneSet run_pass(const Pass& pass) { return HWY_DYNAMIC_DISPATCH(run_pass_kernel)(pass); }

}  // namespace noisewire::turbo
#endif
