#include "common/codes/dual_sums.h"

#include <algorithm>
#include <numbers>

#include "common/bits/aligned.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/dual_sums.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

constexpr std::size_t kMaxLanes = 8;
using RealTag = hn::CappedTag<double, kMaxLanes>;
using WordTag = hn::RebindToUnsigned<RealTag>;
using Reals = hn::Vec<RealTag>;

/// A sum below this share of its terms' magnitudes has too few digits left.
constexpr double kLeastResolved = 1e-9;
/// The posteriors of 0 and 1 are taken as tied if they are this close.
constexpr double kTie = 1e-6;

/// An array with a vector for each index.
struct Rows {
  double* first;

  double* at(std::size_t row) const { return first + row * hn::Lanes(RealTag()); }
  HWY_INLINE Reals get(std::size_t row) const { return hn::Load(RealTag(), at(row)); }
  HWY_INLINE void set(std::size_t row, Reals reals) const { hn::Store(reals, RealTag(), at(row)); }
};

HWY_INLINE Reals all(double value) { return hn::Set(RealTag(), value); }

/// Calls `butterfly` on the pairs of rows of a Walsh-Hadamard transform, depth first so that they stay in cache.
template <typename Butterfly>
HWY_INLINE void for_butterflies(std::size_t size, Butterfly butterfly) {
  for (std::size_t end = 2; end <= size; end += 2)
    for (std::size_t half = 1; (end & (2 * half - 1)) == 0; half *= 2)
      for (std::size_t row = end - 2 * half; row < end - half; ++row) butterfly(row, row + half);
}

/// The logarithm of a / b, to 1e-5, for positive numbers. Highway's own fuses operations on some targets.
HWY_INLINE Reals log_ratio(Reals a, Reals b) {
  const auto bits_a = hn::BitCast(WordTag(), a), bits_b = hn::BitCast(WordTag(), b);
  // Scale b by the power of two that brings it nearest to a. Octaves are offset by 2048, to stay positive.
  const auto offset = hn::Set(WordTag(), std::uint64_t{1} << 63);
  const auto octaves = hn::ShiftRight<52>(hn::Add(hn::Sub(bits_a, bits_b), hn::Or(offset, hn::ShiftRight<12>(offset))));
  const Reals near = hn::BitCast(RealTag(), hn::Add(bits_b, hn::Xor(hn::ShiftLeft<52>(octaves), offset)));
  const Reals whole = hn::Sub(hn::Or(hn::BitCast(RealTag(), octaves), all(0x1p52)), all(0x1p52 + 2048));
  const Reals x = hn::Div(hn::Sub(a, near), hn::Add(a, near)), square = hn::Mul(x, x);
  const Reals series = hn::Add(all(2), hn::Mul(square, hn::Add(all(2.0 / 3), hn::Mul(square, all(2.0 / 5)))));
  return hn::Add(hn::Mul(whole, all(std::numbers::ln2)), hn::Mul(x, series));
}

/// The sums for as many frames as a vector has lanes.
class Group {
 public:
  explicit Group(DualSums::State& state) : state_(&state), n_(state.columns.size()) {
    const std::size_t size = (n_ + 2 * state.dual_words) * hn::Lanes(RealTag());
    tanhs_ = {take_aligned(state.scratch, size)};
    sums_ = {tanhs_.at(n_)};
    complements_ = {sums_.at(state.dual_words)};
  }

  /// Returns how many of `frames` it could not resolve, and appends them at `unresolved`.
  std::size_t decide(const std::int16_t* values, std::span<const std::uint32_t> frames, std::uint32_t* unresolved,
                     const Decoded& out, std::int16_t* extrinsic) {
    count_ = frames.size();
    // Spare lanes repeat the last frame.
    for (std::size_t lane = 0; lane < hn::Lanes(RealTag()); ++lane) frames_[lane] = frames[std::min(lane, count_ - 1)];
    read(values);
    multiply_dual_words();
    const Reals magnitude = add_dual_words();
    std::array<std::uint8_t, 8> failed{}, flagged{};
    hn::StoreMaskBits(RealTag(), hn::Lt(sums_.get(0), hn::Mul(magnitude, all(kLeastResolved))), failed.data());
    hn::StoreMaskBits(RealTag(), write_data(out.info), flagged.data());
    if (extrinsic != nullptr) write_extrinsic(magnitude, extrinsic);
    std::size_t failures = 0;
    for (std::size_t lane = 0; lane < count_; ++lane) {
      const std::size_t frame = frames_[lane];
      out.flags.data[frame / 8] |= (((flagged[0] & ~failed[0]) >> lane) & 1) << (frame % 8);
      if (((failed[0] >> lane) & 1) != 0) unresolved[failures++] = frame;
    }
    return failures;
  }

 private:
  void read(const std::int16_t* values) const {
    const double* tanh_of = state_->tanh_of.data() + Llrs::kMax;
    std::array<const std::int16_t*, kMaxLanes> firsts{};
    for (std::size_t lane = 0; lane < hn::Lanes(RealTag()); ++lane) firsts[lane] = values + frames_[lane] * n_;
    for (std::size_t bit = 0; bit < n_; ++bit)
      for (std::size_t lane = 0; lane < hn::Lanes(RealTag()); ++lane) tanhs_.at(bit)[lane] = tanh_of[firsts[lane][bit]];
  }

  /// Row u of the sums becomes the product of the tanhs where dual word u has ones. Keeping the product where it has
  /// zeros as well lets a transform build all of them without dividing.
  void multiply_dual_words() const {
    const Rows ones = sums_, zeros = complements_, tanhs = tanhs_;
    const std::span<const std::uint32_t> columns = state_->columns;
    std::fill(ones.at(0), ones.at(2 * state_->dual_words), 1.0);
    for (std::size_t bit = 0; bit < columns.size(); ++bit)
      zeros.set(columns[bit], hn::Mul(zeros.get(columns[bit]), tanhs.get(bit)));
    for_butterflies(state_->dual_words, [=](std::size_t low, std::size_t high) HWY_ATTR {
      const Reals one_low = ones.get(low), zero_low = zeros.get(low);
      const Reals one_high = ones.get(high), zero_high = zeros.get(high);
      ones.set(low, hn::Mul(one_low, one_high));
      zeros.set(low, hn::Mul(zero_low, zero_high));
      ones.set(high, hn::Mul(one_low, zero_high));
      zeros.set(high, hn::Mul(zero_low, one_high));
    });
  }

  /// Row h of the sums becomes the sum of the products, negated where the dual word has a one in column h.
  /// Returns the sum of their magnitudes.
  Reals add_dual_words() const {
    const Rows sums = sums_;
    Reals magnitude = all(0);
    for (std::size_t word = 0; word < state_->dual_words; ++word)
      magnitude = hn::Add(magnitude, hn::Abs(sums.get(word)));
    for_butterflies(state_->dual_words, [=](std::size_t low, std::size_t high) HWY_ATTR {
      const Reals a = sums.get(low), b = sums.get(high);
      sums.set(low, hn::Add(a, b));
      sums.set(high, hn::Sub(a, b));
    });
    return magnitude;
  }

  /// Returns the frames to flag. With E and O the sums over the dual words with a zero and a one at a bit of tanh t,
  /// its posteriors of 0 and 1 differ by (t E + O / t) / (E + O).
  hn::Mask<RealTag> write_data(Bits info) const {
    const Rows sums = sums_, tanhs = tanhs_;
    const std::uint32_t* columns = state_->columns.data();
    const std::size_t k = state_->k;
    const Reals total = sums.get(0), tie = hn::Mul(total, all(2 * kTie));
    auto tied = hn::FirstN(RealTag(), 0);
    auto syndrome = hn::Zero(WordTag());
    for (std::size_t first = 0; first < n_; first += kMaxFieldBits) {
      auto field = hn::Zero(WordTag()), place = hn::Set(WordTag(), 1);
      for (std::size_t bit = first; bit < std::min(n_, first + kMaxFieldBits); ++bit, place = hn::Add(place, place)) {
        const Reals t = tanhs.get(bit), sum = sums.get(columns[bit]), margin = hn::Mul(tie, hn::Abs(t));
        const Reals agreement = hn::Add(hn::Mul(hn::Mul(t, t), hn::Add(total, sum)), hn::Sub(total, sum));
        const auto one = hn::RebindMask(WordTag(), hn::Xor(hn::Lt(t, all(0)), hn::Lt(agreement, hn::Neg(margin))));
        if (bit < k) tied = hn::Or(tied, hn::Le(hn::Abs(agreement), margin));
        syndrome = hn::Xor(syndrome, hn::IfThenElseZero(one, hn::Set(WordTag(), columns[bit])));
        field = hn::Or(field, hn::IfThenElseZero(one, place));
      }
      if (first < k) write_fields(field, first, info);
    }
    return hn::Or(tied, hn::RebindMask(RealTag(), hn::Not(hn::Eq(syndrome, hn::Zero(WordTag())))));
  }

  HWY_INLINE void write_fields(hn::Vec<WordTag> of_lanes, std::size_t first, Bits info) const {
    std::array<std::uint64_t, kMaxLanes> fields{};
    hn::StoreU(of_lanes, WordTag(), fields.data());
    const std::size_t k = state_->k;
    const std::uint64_t mask = low_bits(std::min(kMaxFieldBits, k - first));
    for (std::size_t lane = 0; lane < count_; ++lane) {
      // Aligned words, as the next frame's load would stall on a store that it only overlaps.
      const std::size_t at = frames_[lane] * k + first, shift = at % 64;
      std::uint8_t* word = info.data + at / 64 * 8;
      const std::uint64_t field = fields[lane] & mask, low = load_word(word), high = load_word(word + 8);
      store_word(word, (low & ~(mask << shift)) | (field << shift));
      store_word(word + 8, (high & ~(mask >> 1 >> (63 - shift))) | (field >> 1 >> (63 - shift)));
    }
  }

  /// The other bits' odds for a 0 are (t E + O) / (t E - O), as far as rounding lets them be known.
  void write_extrinsic(Reals magnitude, std::int16_t* extrinsic) const {
    const Reals total = sums_.get(0), per_unit = all(1 / state_->unit), least = hn::Mul(magnitude, all(1e-15));
    for (std::size_t bit = 0; bit < n_; ++bit) {
      const Reals t = tanhs_.get(bit), sum = sums_.get(state_->columns[bit]);
      const Reals even = hn::Mul(hn::Abs(t), hn::Add(total, sum));
      const Reals odd = hn::Mul(hn::CopySign(all(1), t), hn::Sub(total, sum));
      const Reals llr = log_ratio(hn::Max(hn::Add(even, odd), least), hn::Max(hn::Sub(even, odd), least));
      const Reals value = hn::Min(hn::Max(hn::Mul(llr, per_unit), all(-Llrs::kMax)), all(Llrs::kMax));
      // Adding this rounds to a whole number, and leaves it in the lowest bits.
      tanhs_.set(bit, hn::Add(value, all(0x1.8p52)));
    }
    for (std::size_t lane = 0; lane < count_; ++lane)
      for (std::size_t bit = 0; bit < n_; ++bit)
        std::memcpy(extrinsic + frames_[lane] * n_ + bit, tanhs_.at(bit) + lane, sizeof *extrinsic);
  }

  DualSums::State* state_;
  std::size_t n_, count_ = 0;
  std::array<std::size_t, kMaxLanes> frames_{};
  Rows tanhs_{}, sums_{}, complements_{};
};

}  // namespace

std::size_t decide_kernel(DualSums::State& state, const std::int16_t* values, std::span<std::uint32_t> frames,
                          const Decoded& out, std::int16_t* extrinsic) {
  Group group(state);
  const std::size_t lanes = hn::Lanes(RealTag());
  std::size_t unresolved = 0;
  for (std::size_t done = 0; done < frames.size(); done += lanes) {
    const auto some = frames.subspan(done, std::min(lanes, frames.size() - done));
    unresolved += group.decide(values, some, frames.data() + unresolved, out, extrinsic);
  }
  return unresolved;
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {
namespace {

/// Stands for the tanh of an LLR of zero, which the sums divide by. It is well inside what counts as a tie.
constexpr double kErased = 1e-8;

/// e^x for x up to 32, by its series: the library's last digit may depend on the processor.
double exponential(double x) {
  double sum = 1;
  for (int term = 128; term > 0; --term) sum = 1 + sum * x / term;
  return sum;
}

}  // namespace

HWY_EXPORT(decide_kernel);

DualSums::DualSums(std::vector<std::uint32_t> columns, std::size_t k) : state_{std::move(columns), k} {
  state_.dual_words = std::bit_ceil(std::ranges::max(state_.columns) + 1);
}

std::size_t DualSums::decide(Llrs received, std::span<std::uint32_t> frames, const Decoded& out,
                             std::int16_t* extrinsic) {
  if (received.unit != state_.unit) {
    state_.unit = received.unit;
    state_.tanh_of[Llrs::kMax] = kErased;
    const double growth = exponential(received.unit);
    double odds = 1;
    for (int value = 1; value <= Llrs::kMax; ++value) {
      odds = std::min(odds * growth, 1e100);
      state_.tanh_of[Llrs::kMax + value] = (odds - 1) / (odds + 1);
      state_.tanh_of[Llrs::kMax - value] = (1 - odds) / (odds + 1);
    }
  }
  return HWY_DYNAMIC_DISPATCH(decide_kernel)(state_, received.values.data(), frames, out, extrinsic);
}

}  // namespace noisewire
#endif
