#include "common/codes/signs.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/signs.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void pack_signs_kernel(std::span<const std::int16_t> values, Bits negative, Bits zero) {
#if HWY_TARGET == HWY_SCALAR
  BitWriter negatives(negative), zeros(zero);
  for (const std::int16_t value : values) {
    negatives.put(value < 0 ? 1 : 0, 1);
    zeros.put(value == 0 ? 1 : 0, 1);
  }
#else
  const hn::CappedTag<std::int16_t, 32> tag;
  for (std::size_t at = 0; at < values.size(); at += hn::Lanes(tag)) {
    const auto some = hn::LoadU(tag, values.data() + at);
    hn::StoreMaskBits(tag, hn::Lt(some, hn::Zero(tag)), negative.data + at / 8);
    hn::StoreMaskBits(tag, hn::Eq(some, hn::Zero(tag)), zero.data + at / 8);
  }
#endif
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(pack_signs_kernel);

void pack_signs(std::span<const std::int16_t> values, Bits negative, Bits zero) {
  HWY_DYNAMIC_DISPATCH(pack_signs_kernel)(values, negative, zero);
}

}  // namespace noisewire
#endif
