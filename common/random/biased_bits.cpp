#include "common/random/biased_bits.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/random/biased_bits.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// From the last digit to the first: OR with a fair bit turns a chance q into (1 + q) / 2, and AND into q / 2.
void combine_digits(BiasedBits::Digits digits, Generator& generator, std::uint64_t* HWY_RESTRICT out) {
  const hn::ScalableTag<std::uint64_t> tag;
  alignas(64) std::array<std::uint64_t, BiasedBits::kSheetWords> fair;
  generator.fill_items(std::span(out, fair.size()));
  for (int digit = 1; digit < digits.count; ++digit) {
    generator.fill_items<std::uint64_t>(fair);
    const auto is_one = hn::Set(tag, -std::uint64_t{(digits.numerator >> digit) & 1});
#pragma GCC unroll 4
    for (std::size_t at = 0; at < fair.size(); at += hn::Lanes(tag)) {
      const auto old = hn::LoadU(tag, out + at), fresh = hn::LoadU(tag, fair.data() + at);
      hn::StoreU(hn::OrAnd(hn::And(old, fresh), is_one, hn::Or(old, fresh)), tag, out + at);
    }
  }
}

void draw_sheet_kernel(BiasedBits::Digits digits, std::span<const std::uint16_t> darts, bool inverted,
                       Generator& generator, std::uint64_t* HWY_RESTRICT out) {
  if (digits.count == 0) {
    std::fill_n(out, BiasedBits::kSheetWords, 0);
  } else {
    combine_digits(digits, generator, out);
  }
#pragma GCC unroll 4
  for (const std::uint64_t dart : darts) out[dart / 64] |= std::uint64_t{1} << (dart % 64);
  if (inverted)
    for (std::size_t at = 0; at < BiasedBits::kSheetWords; ++at) out[at] = ~out[at];
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(draw_sheet_kernel);

namespace {

/// The chance with which darts must add ones to those that `digits` sets.
double shortfall(double chance, BiasedBits::Digits digits) { return (chance - digits.value()) / (1 - digits.value()); }

/// The last digit is always a one, as a trailing zero would only add cost.
BiasedBits::Digits cheapest_digits(double chance) {
  constexpr int kMostDigits = 10;
  constexpr double kDigitCost = 0.006;  // A digit takes as long as darts on this share of the bits.
  const auto cost = [&](BiasedBits::Digits digits) { return digits.count * kDigitCost + shortfall(chance, digits); };
  BiasedBits::Digits best;
  for (int count = 1; count <= kMostDigits; ++count) {
    const BiasedBits::Digits digits{static_cast<std::uint32_t>(chance * (1U << count)), count};
    if (cost(digits) < cost(best)) best = digits;
  }
  return best;
}

}  // namespace

BiasedBits::BiasedBits(double chance) : BiasedBits(std::min(chance, 1 - chance), chance > 0.5) {}

BiasedBits::BiasedBits(double rarer, bool inverted)
    : inverted_(inverted), digits_(cheapest_digits(rarer)), rest_(shortfall(rarer, digits_), kSheetBits) {}

void BiasedBits::draw(Generator& generator, Buffer<std::uint16_t>& scratch, Sheet& out) const {
  const auto darts = rest_.throw_darts(generator, scratch);
  HWY_DYNAMIC_DISPATCH(draw_sheet_kernel)(digits_, darts, inverted_, generator, out.words.data());
}

double BiasedBits::implied_chance() const {
  const double drawn = digits_.value() + (1 - digits_.value()) * rest_.implied_chance();
  return inverted_ ? 1 - drawn : drawn;
}

}  // namespace noisewire
#endif
