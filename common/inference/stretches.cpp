#include "common/inference/stretches.h"

#include <array>
#include <numbers>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/inference/stretches.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

constexpr std::size_t kCount = Stretches::kCount;
using Tag = hn::CappedTag<float, kCount>;
using IntTag = hn::RebindToSigned<Tag>;
using LlrTag = hn::Rebind<std::int16_t, Tag>;
using Vector = hn::Vec<Tag>;
using Row = std::array<float, kCount>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());
/// A row that stays in registers, as each step of a recursion waits for the last.
using HeldRow = std::array<Vector, kCount / kLanes>;

// Read as an integer, a float is its own logarithm to within 0.06 nats, which is as well as a decoder knows its LLRs.
constexpr int kMantissaBits = 23;
constexpr std::int32_t kBitsOfOne = std::bit_cast<std::int32_t>(1.0F);
constexpr double kStepsPerNat = (1 << kMantissaBits) / std::numbers::ln2;

HWY_INLINE Vector load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Vector value, float* to) { hn::StoreU(value, Tag(), to); }
HWY_INLINE Vector one() { return hn::Set(Tag(), 1); }

/// For small values, whose fractions an addition can push out. NearestInt spends longer guarding against large ones.
HWY_INLINE hn::Vec<IntTag> nearest(Vector value) {
  const Vector shift = hn::Set(Tag(), 3 << (kMantissaBits - 1));
  return hn::Sub(hn::BitCast(IntTag(), hn::Add(value, shift)), hn::BitCast(IntTag(), shift));
}

HWY_INLINE HeldRow hold(const Row& row) {
  HeldRow held;
  for (std::size_t part = 0; part < held.size(); ++part) held[part] = load(&row[part * kLanes]);
  return held;
}
HWY_INLINE void release(const HeldRow& held, Row& row) {
  for (std::size_t part = 0; part < held.size(); ++part) store(held[part], &row[part * kLanes]);
}

/// The chances that something happens and that it does not. Neither is quite 0, so all odds are finite.
struct Chance {
  static constexpr double kLeast = 1e-9;

  HWY_INLINE explicit Chance(double chance)
      : yes(hn::Set(Tag(), static_cast<float>(std::max(chance, kLeast)))),
        no(hn::Set(Tag(), static_cast<float>(std::max(1 - chance, kLeast)))) {}

  /// yes + no * odds.
  HWY_INLINE Vector against(Vector odds) const { return hn::Add(yes, hn::Mul(no, odds)); }

  Vector yes, no;
};

/// What the forward-backward algorithm has found at one use. All are odds of the bad state against the good.
struct Odds {
  Vector before;  ///< From the uses before it.
  Vector here;    ///< From this use alone.
  Vector after;   ///< From the uses after it.
  Vector next;    ///< Of the next use's state, from that use and those after it.
};

/// Estimates gather the bias of a rough exponential, where decoding does not feel it.
enum class Exponential { kRough, kFine };

template <Exponential kExponential>
class Recursions {
 public:
  HWY_INLINE Recursions(const ErrorChain& chain, const Stretches& stretches)
      : to_bad(chain.to_bad),
        to_good(chain.to_good),
        good(chain.good),
        bad(chain.bad),
        steps_per_unit_(hn::Set(IntTag(), static_cast<std::int32_t>(stretches.trust * stretches.unit * kStepsPerNat))),
        signs_(stretches.signs),
        beliefs_(stretches.beliefs),
        size_(stretches.rows * kCount),
        warm_up_(static_cast<std::size_t>(std::min<double>(stretches.rows, kWarmUp * chain.memory() + 1)) * kCount),
        before_(stretches.scratch),
        here_(stretches.scratch + size_) {}

  HWY_INLINE hn::Vec<LlrTag> signs(std::size_t at) const { return hn::LoadU(LlrTag(), signs_ + at); }

  /// The code's odds that a bit arrived as it was sent.
  HWY_INLINE Vector odds_of_no_error(std::size_t at) const {
    const auto llr = hn::PromoteTo(IntTag(), hn::Mul(hn::LoadU(LlrTag(), beliefs_ + at), signs(at)));
    auto bits = hn::Add(hn::Mul(llr, steps_per_unit_), hn::Set(IntTag(), kBitsOfOne));
    if constexpr (kExponential == Exponential::kFine) {
      // 2^f lies below 1 + f by about 0.343 f (1 - f).
      const auto mantissa = hn::Set(IntTag(), (1 << kMantissaBits) - 1);
      const Vector above = hn::ConvertTo(Tag(), hn::And(bits, mantissa)),
                   below = hn::ConvertTo(Tag(), hn::AndNot(bits, mantissa));
      bits = hn::Sub(bits, nearest(hn::Mul(hn::Mul(above, below), hn::Set(Tag(), 0.343F / (1 << kMantissaBits)))));
    }
    return hn::BitCast(Tag(), bits);
  }

  /// Calls `visit(place, odds)` for every use. Each stretch first warms up on an end of its own, and hands the result
  /// to its neighbour.
  template <typename Visit>
  HWY_INLINE void run(Visit visit) const {
    Row odds;
    const float stationary = hn::GetLane(hn::Div(to_bad.yes, to_good.yes));
    odds.fill(stationary);
    forward(odds, size_ - warm_up_);
    std::shift_right(odds.begin(), odds.end(), 1);
    odds.front() = stationary;
    forward(odds, 0);

    odds.fill(1);
    backward(odds, warm_up_, [](std::size_t /*at*/, const Odds& /*odds*/) {});
    std::shift_left(odds.begin(), odds.end(), 1);
    odds.back() = 1;
    backward(odds, size_, visit);
  }

  const Chance to_bad, to_good, good, bad;

 private:
  /// In times the chain's memory.
  static constexpr double kWarmUp = 1.5;

  HWY_INLINE void forward(Row& odds, std::size_t begin) const {
    HeldRow held = hold(odds);
    for (std::size_t row = begin; row < size_; row += kCount) {
      HWY_UNROLL(4)
      for (std::size_t part = 0; part < held.size(); ++part) {
        const std::size_t at = row + part * kLanes;
        const Vector no_error = odds_of_no_error(at);
        const Vector here = hn::Div(bad.against(no_error), good.against(no_error)), both = hn::Mul(held[part], here);
        store(held[part], before_ + at);
        store(here, here_ + at);
        held[part] =
            hn::Div(hn::Add(to_bad.yes, hn::Mul(to_good.no, both)), hn::Add(to_bad.no, hn::Mul(to_good.yes, both)));
      }
    }
    release(held, odds);
  }

  template <typename Visit>
  HWY_INLINE void backward(Row& odds, std::size_t end, Visit visit) const {
    HeldRow held = hold(odds);
    for (std::size_t row = end; row > 0; row -= kCount) {
      HWY_UNROLL(4)
      for (std::size_t part = 0; part < held.size(); ++part) {
        const std::size_t at = row - kCount + part * kLanes;
        const Vector next = held[part], here = load(here_ + at);
        const Vector after = hn::Div(to_good.against(next), hn::Add(to_bad.no, hn::Mul(to_bad.yes, next)));
        held[part] = hn::Mul(here, after);
        visit(at, Odds{load(before_ + at), here, after, next});
      }
    }
    release(held, odds);
  }

  hn::Vec<IntTag> steps_per_unit_;
  const std::int16_t *signs_, *beliefs_;
  std::size_t size_, warm_up_;
  float *before_, *here_;
};

/// A sum over uses, kept for each stretch so that the order of additions is the same on every target.
class Sum {
 public:
  HWY_INLINE void add(std::size_t at, Vector terms) {
    store(hn::Add(load(&parts_[at % kCount]), terms), &parts_[at % kCount]);
  }
  double total() const { return std::accumulate(parts_.begin(), parts_.end(), 0.0); }

 private:
  Row parts_{};
};

/// The logarithm of a product over uses.
class LogProduct {
 public:
  LogProduct() { mantissas_.fill(1); }

  HWY_INLINE void multiply(std::size_t at, Vector factors) {
    const auto bits = hn::BitCast(IntTag(), hn::Mul(load(&mantissas_[at % kCount]), factors));
    const auto exponent = hn::ShiftRight<kMantissaBits>(hn::Sub(bits, hn::Set(IntTag(), kBitsOfOne)));
    store(hn::BitCast(Tag(), hn::Sub(bits, hn::ShiftLeft<kMantissaBits>(exponent))), &mantissas_[at % kCount]);
    exponents_.add(at, hn::ConvertTo(Tag(), exponent));
  }
  double total() const {
    return std::log(std::accumulate(mantissas_.begin(), mantissas_.end(), 1.0, std::multiplies())) +
           exponents_.total() * std::numbers::ln2;
  }

 private:
  Row mantissas_;
  Sum exponents_;
};

struct StateSums {
  HWY_INLINE void add(std::size_t at, Vector in_state, Vector error, Vector exit) {
    uses.add(at, in_state);
    errors.add(at, hn::Mul(in_state, error));
    exits.add(at, hn::Mul(in_state, exit));
  }
  void add_to(ChainCounts::InState& counts) const {
    counts = {counts.uses + uses.total(), counts.errors + errors.total(), counts.exits + exits.total()};
  }

  Sum uses, errors, exits;
};

}  // namespace

void weigh_stretches_kernel(const ErrorChain& chain, const Stretches& stretches, std::int16_t* llrs) {
  const Recursions<Exponential::kRough> model(chain, stretches);
  const Vector units_per_step = hn::Set(Tag(), static_cast<float>(1 / (stretches.unit * kStepsPerNat)));
  const auto most = hn::Set(LlrTag(), Llrs::kMax);
  model.run([&](std::size_t at, const Odds& odds) HWY_ATTR {
    const Vector from_others = hn::Mul(odds.before, odds.after);
    const Vector kept = hn::Add(model.good.no, hn::Mul(model.bad.no, from_others));
    const Vector flipped = hn::Add(model.good.yes, hn::Mul(model.bad.yes, from_others));
    const Vector steps = hn::ConvertTo(Tag(), hn::Sub(hn::BitCast(IntTag(), kept), hn::BitCast(IntTag(), flipped)));
    const auto llr = hn::DemoteTo(LlrTag(), nearest(hn::Mul(steps, units_per_step)));
    hn::StoreU(hn::Mul(hn::Clamp(llr, hn::Neg(most), most), model.signs(at)), LlrTag(), llrs + at);
  });
}

void count_stretches_kernel(const ErrorChain& chain, const Stretches& stretches, ChainCounts& counts) {
  const Recursions<Exponential::kFine> model(chain, stretches);
  StateSums good, bad;
  LogProduct likelihood;
  model.run([&](std::size_t at, const Odds& odds) HWY_ATTR {
    const Vector no_error = model.odds_of_no_error(at), if_good = model.good.against(no_error);
    const Vector so_far = hn::Mul(odds.before, odds.here), from_all = hn::Mul(so_far, odds.after);
    const Vector in_good = hn::Div(one(), hn::Add(one(), from_all)),
                 leaving_good = hn::Mul(model.to_bad.yes, odds.next);
    good.add(at, in_good, hn::Div(model.good.yes, if_good),
             hn::Div(leaving_good, hn::Add(model.to_bad.no, leaving_good)));
    bad.add(at, hn::Mul(in_good, from_all), hn::Div(model.bad.yes, model.bad.against(no_error)),
            hn::Div(model.to_good.yes, model.to_good.against(odds.next)));
    likelihood.multiply(at, hn::Mul(if_good, hn::Div(hn::Add(one(), so_far), hn::Add(one(), odds.before))));
  });
  good.add_to(counts.good);
  bad.add_to(counts.bad);
  counts.log_likelihood += likelihood.total();
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(weigh_stretches_kernel);
HWY_EXPORT(count_stretches_kernel);

void weigh_stretches(const ErrorChain& chain, const Stretches& stretches, std::int16_t* llrs) {
  HWY_DYNAMIC_DISPATCH(weigh_stretches_kernel)(chain, stretches, llrs);
}

void count_stretches(const ErrorChain& chain, const Stretches& stretches, ChainCounts& counts) {
  HWY_DYNAMIC_DISPATCH(count_stretches_kernel)(chain, stretches, counts);
}

}  // namespace noisewire
#endif
