#include "common/noise/fading.h"

#include <array>
#include <numbers>

#include "common/noise/observations.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/noise/fading.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using RealTag = hn::CappedTag<float, 16>;
using WholeTag = hn::RebindToSigned<RealTag>;
using Reals = hn::Vec<RealTag>;
using Wholes = hn::Vec<WholeTag>;

HWY_INLINE Reals all(float value) { return hn::Set(RealTag(), value); }

/// -ln(1 - u), where u is (index + 1/2) / 2^31. It keeps six digits however small u is, since deep fades matter most.
/// Highway's own logarithm fuses operations on some targets.
HWY_INLINE Reals exponential_from(Wholes index) {
  constexpr std::int32_t kRootOfHalf = 0x3f3504f3;
  const auto uniform = [](Wholes whole) HWY_ATTR {
    return hn::Mul(hn::Add(hn::ConvertTo(RealTag(), whole), all(0.5F)), all(0x1p-31F));
  };
  // 1 - u is 2^octave (1 + rest), with the rest between -0.3 and 0.42.
  const Wholes bits = hn::BitCast(WholeTag(), uniform(hn::Xor(index, hn::Set(WholeTag(), INT32_MAX))));
  const Wholes octave = hn::ShiftRight<23>(hn::Sub(bits, hn::Set(WholeTag(), kRootOfHalf)));
  const Reals octaves = hn::ConvertTo(RealTag(), octave);
  const Reals scaled = hn::BitCast(RealTag(), hn::Sub(bits, hn::ShiftLeft<23>(octave)));
  const Reals minus_rest = hn::IfThenElse(hn::Eq(octaves, all(0)), uniform(index), hn::Sub(all(1), scaled));
  const Reals x = hn::Div(minus_rest, hn::Sub(all(2), minus_rest)), square = hn::Mul(x, x);
  const Reals high = hn::Add(all(2.0F / 5), hn::Mul(square, all(2.0F / 7)));
  const Reals series = hn::Add(all(2), hn::Mul(square, hn::Add(all(2.0F / 3), hn::Mul(square, high))));
  return hn::Sub(hn::Mul(x, series), hn::Mul(octaves, all(std::numbers::ln2_v<float>)));
}

}  // namespace

void fade_samples_kernel(FadingScales scales, std::span<const std::uint32_t> words, std::int8_t* samples,
                         std::uint8_t* fades, float* products) {
  const hn::Rebind<std::int8_t, RealTag> signed_bytes;
  const hn::Rebind<std::uint8_t, RealTag> unsigned_bytes;
  const auto word_at = [words](std::size_t at)
                           HWY_ATTR { return hn::LoadU(hn::RebindToUnsigned<RealTag>(), words.data() + at); };
  // Two passes over a tile: in one, the chain from word to sample is too long for the processor to overlap.
  alignas(64) std::array<float, 512> powers{};
  for (std::size_t first = 0; first < words.size(); first += powers.size()) {
    const std::size_t end = std::min(first + powers.size(), words.size());
    for (std::size_t at = first; at < end; at += hn::Lanes(RealTag())) {
      const Reals power = exponential_from(hn::BitCast(WholeTag(), hn::ShiftRight<1>(word_at(at))));
      hn::Store(hn::Mul(power, all(scales.power)), RealTag(), &powers[at - first]);
    }
    for (std::size_t at = first; at < end; at += hn::Lanes(RealTag())) {
      const Reals fade = hn::Sqrt(hn::Load(RealTag(), &powers[at - first]));
      // The word's lowest bits spread the noise over its step, lest a faint signal fall between two of its values.
      const Wholes coarse = hn::ShiftLeft<8>(hn::PromoteTo(WholeTag(), hn::LoadU(signed_bytes, samples + at)));
      const Wholes fine = hn::OrAnd(coarse, hn::BitCast(WholeTag(), word_at(at)), hn::Set(WholeTag(), 255));
      const Reals noise = hn::Mul(hn::Add(hn::ConvertTo(RealTag(), fine), all(0.5F)), all(scales.noise / 256));
      const Reals sample = hn::Add(hn::Mul(fade, all(scales.signal)), noise);
      hn::StoreU(hn::DemoteTo(signed_bytes, hn::ConvertTo(WholeTag(), hn::Floor(sample))), signed_bytes, samples + at);
      hn::StoreU(hn::DemoteTo(unsigned_bytes, hn::ConvertTo(WholeTag(), fade)), unsigned_bytes, fades + at);
      if (products != nullptr) hn::StoreU(hn::Mul(fade, sample), RealTag(), products + at);
    }
  }
}

void weigh_faded_samples_kernel(std::span<const std::int8_t> samples, const std::uint8_t* fades, int gain,
                                std::int16_t* out) {
  const hn::CappedTag<std::int16_t, 64> tag;
  const hn::Rebind<std::int8_t, decltype(tag)> signed_bytes;
  const hn::Rebind<std::uint8_t, decltype(tag)> unsigned_bytes;
  const auto odd = [=](auto value) HWY_ATTR { return hn::Add(hn::Add(value, value), hn::Set(tag, 1)); };
  for (std::size_t at = 0; at < samples.size(); at += hn::Lanes(tag)) {
    const auto sample = hn::ShiftLeft<7>(odd(hn::PromoteTo(tag, hn::LoadU(signed_bytes, samples.data() + at))));
    const auto fade = hn::Mul(odd(hn::PromoteTo(tag, hn::LoadU(unsigned_bytes, fades + at))), hn::Set(tag, gain));
    const auto value = odd(hn::MulHigh(sample, fade));
    hn::StoreU(hn::Min(hn::Max(value, hn::Set(tag, -Llrs::kMax)), hn::Set(tag, Llrs::kMax)), tag, out + at);
  }
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(fade_samples_kernel);
HWY_EXPORT(weigh_faded_samples_kernel);

void fade_samples(const FadingScales& scales, std::span<const std::uint32_t> words, std::int8_t* samples,
                  std::uint8_t* fades, float* products) {
  HWY_DYNAMIC_DISPATCH(fade_samples_kernel)(scales, words, samples, fades, products);
}

void weigh_faded_samples(std::span<const std::int8_t> samples, const std::uint8_t* fades, int gain, std::int16_t* out) {
  HWY_DYNAMIC_DISPATCH(weigh_faded_samples_kernel)(samples, fades, gain, out);
}

}  // namespace noisewire
#endif
