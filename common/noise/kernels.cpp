#include "common/noise/kernels.h"

#include <algorithm>

#include "common/bits/bit_ops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/noise/kernels.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

std::uint64_t apply_flips_kernel(ConstBits sent, ConstBits flips, Bits out) {
  const hn::ScalableTag<std::uint64_t> tag;
  const std::size_t vector_bits = 64 * hn::Lanes(tag), rest = sent.size % (2 * vector_bits), whole = sent.size - rest;
  const auto apply = [=](std::size_t at) HWY_ATTR {
    const auto flipped = hn::LoadU(tag, reinterpret_cast<const std::uint64_t*>(flips.data + at / 8));
    const auto bits = hn::LoadU(tag, reinterpret_cast<const std::uint64_t*>(sent.data + at / 8));
    hn::StoreU(hn::Xor(bits, flipped), tag, reinterpret_cast<std::uint64_t*>(out.data + at / 8));
    return flipped;
  };
  // A full adder at each bit position leaves one count to take for every two vectors.
  auto ones = hn::Zero(tag), twos = hn::Zero(tag);
  for (std::size_t at = 0; at < whole; at += 2 * vector_bits) {
    const auto first = apply(at), second = apply(at + vector_bits), either = hn::Xor(first, second);
    twos = hn::Add(twos, hn::PopulationCount(hn::OrAnd(hn::And(first, second), ones, either)));
    ones = hn::Xor(ones, either);
  }
  xor_bits(sent.slice(whole, rest), flips.slice(whole, rest), out.slice(whole, rest));
  const auto counts = hn::Add(hn::Add(twos, twos), hn::PopulationCount(ones));
  return hn::GetLane(hn::SumOfLanes(tag, counts)) + count_ones(flips.slice(whole, rest));
}

void keep_where_kernel(ConstBits mask, Bits bits) {
  const hn::ScalableTag<std::uint8_t> tag;
  const std::size_t bytes = bytes_for(bits.size);
  std::size_t at = 0;
  for (; at + hn::Lanes(tag) <= bytes; at += hn::Lanes(tag))
    hn::StoreU(hn::And(hn::LoadU(tag, mask.data + at), hn::LoadU(tag, bits.data + at)), tag, bits.data + at);
  for (; at < bytes; ++at) bits.data[at] &= mask.data[at];
}

/// The mask of the bits from `at` on, where `at` is a multiple of the count of lanes.
template <typename Tag>
HWY_INLINE hn::Mask<Tag> mask_at(Tag tag, ConstBits bits, std::size_t at) {
  if (hn::Lanes(tag) >= 8) return hn::LoadMaskBits(tag, bits.data + at / 8);
  const std::uint64_t word = bits.from(at);
  return hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&word));
}

void weigh_bits_kernel(ConstBits bits, std::int16_t for_zero, std::int16_t for_one, std::int16_t* out) {
  const hn::CappedTag<std::int16_t, 64> tag;
  const auto zero = hn::Set(tag, for_zero), one = hn::Set(tag, for_one);
  for (std::size_t at = 0; at < bits.size; at += hn::Lanes(tag))
    hn::StoreU(hn::IfThenElse(mask_at(tag, bits, at), one, zero), tag, out + at);
}

void weigh_erasable_bits_kernel(ConstBits bits, ConstBits erased, std::int16_t for_zero, std::int16_t* out) {
  const hn::CappedTag<std::int16_t, 64> tag;
  const auto zero = hn::Set(tag, for_zero), one = hn::Neg(zero);
  for (std::size_t at = 0; at < bits.size; at += hn::Lanes(tag)) {
    const auto if_kept = hn::IfThenElse(mask_at(tag, bits, at), one, zero);
    hn::StoreU(hn::IfThenZeroElse(mask_at(tag, erased, at), if_kept), tag, out + at);
  }
}

void weigh_samples_kernel(std::span<const std::int8_t> samples, std::int16_t* out) {
  const hn::CappedTag<std::int16_t, 64> tag;
  const hn::Rebind<std::int8_t, decltype(tag)> narrow;
  for (std::size_t at = 0; at < samples.size(); at += hn::Lanes(tag)) {
    const auto wide = hn::PromoteTo(tag, hn::LoadU(narrow, samples.data() + at));
    hn::StoreU(hn::Add(hn::Add(wide, wide), hn::Set(tag, 1)), tag, out + at);
  }
}

/// The signs of 64 samples.
HWY_INLINE std::uint64_t sign_word(const std::int8_t* samples) {
  const hn::CappedTag<std::int8_t, 64> tag;
  std::uint64_t word = 0;
  for (std::size_t at = 0; at < 64; at += hn::Lanes(tag)) {
    std::uint64_t signs = 0;
    hn::StoreMaskBits(tag, hn::Lt(hn::LoadU(tag, samples + at), hn::Zero(tag)),
                      reinterpret_cast<std::uint8_t*>(&signs));
    word |= signs << at;
  }
  return word;
}

void pack_signs_kernel(std::span<const std::int8_t> samples, Bits out) {
  for (std::size_t at = 0; at < samples.size(); at += 64) store_word(out.data + at / 8, sign_word(samples.data() + at));
}

std::uint64_t mirror_samples_kernel(const std::int8_t* samples, ConstBits bits, std::int8_t* out) {
  const hn::CappedTag<std::int8_t, 64> tag;
  const std::size_t lanes = hn::Lanes(tag), whole = bits.size - bits.size % lanes;
  std::uint64_t negative = std::count_if(samples + whole, samples + bits.size, [](std::int8_t v) { return v < 0; });
  for (std::size_t at = 0; at < bits.size; at += lanes) {
    const auto values = hn::LoadU(tag, samples + at);
    if (at < whole) negative += hn::CountTrue(tag, hn::Lt(values, hn::Zero(tag)));
    hn::StoreU(hn::Xor(values, hn::VecFromMask(tag, mask_at(tag, bits, at))), tag, out + at);
  }
  return negative;
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(apply_flips_kernel);
HWY_EXPORT(keep_where_kernel);
HWY_EXPORT(weigh_bits_kernel);
HWY_EXPORT(weigh_erasable_bits_kernel);
HWY_EXPORT(weigh_samples_kernel);
HWY_EXPORT(pack_signs_kernel);
HWY_EXPORT(mirror_samples_kernel);

std::uint64_t apply_flips(ConstBits sent, ConstBits flips, Bits out) {
  return HWY_DYNAMIC_DISPATCH(apply_flips_kernel)(sent, flips, out);
}

void keep_where(ConstBits mask, Bits bits) { HWY_DYNAMIC_DISPATCH(keep_where_kernel)(mask, bits); }

void weigh_bits(ConstBits bits, std::int16_t for_zero, std::int16_t for_one, std::int16_t* out) {
  HWY_DYNAMIC_DISPATCH(weigh_bits_kernel)(bits, for_zero, for_one, out);
}

void weigh_erasable_bits(ConstBits bits, ConstBits erased, std::int16_t for_zero, std::int16_t* out) {
  HWY_DYNAMIC_DISPATCH(weigh_erasable_bits_kernel)(bits, erased, for_zero, out);
}

void weigh_samples(std::span<const std::int8_t> samples, std::int16_t* out) {
  HWY_DYNAMIC_DISPATCH(weigh_samples_kernel)(samples, out);
}

void pack_signs(std::span<const std::int8_t> samples, Bits out) {
  HWY_DYNAMIC_DISPATCH(pack_signs_kernel)(samples, out);
}

std::uint64_t mirror_samples(const std::int8_t* samples, ConstBits bits, std::int8_t* out) {
  return HWY_DYNAMIC_DISPATCH(mirror_samples_kernel)(samples, bits, out);
}

}  // namespace noisewire
#endif
