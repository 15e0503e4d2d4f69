#include "common/noise/double_well.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/noise/double_well.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void advance_kernel(DoubleWells& wells, const std::int8_t* kicks, std::size_t steps, float step, float kick_unit) {
  const hn::CappedTag<float, 16> tag;
  const hn::RebindToSigned<decltype(tag)> wholes;
  const hn::Rebind<std::int8_t, decltype(tag)> bytes;
  // Local copies, which bytes cannot alias, stay in registers.
  alignas(64) std::array<float, DoubleWells::kCount> places = wells.places, pushes = wells.forces;
  for (float& push : pushes) push = push * step + kick_unit / 2;
  const auto length = hn::Set(tag, step), growth = hn::Set(tag, 1 + step), unit = hn::Set(tag, kick_unit);
  for (; steps > 0; --steps, kicks += DoubleWells::kCount) {
#pragma GCC unroll 8
    for (std::size_t at = 0; at < DoubleWells::kCount; at += hn::Lanes(tag)) {
      const auto x = hn::Load(tag, &places[at]);
      const auto kick = hn::Mul(hn::ConvertTo(tag, hn::PromoteTo(wholes, hn::LoadU(bytes, kicks + at))), unit);
      const auto outside = hn::Add(hn::Add(hn::Mul(x, growth), hn::Load(tag, &pushes[at])), kick);
      hn::Store(hn::Sub(outside, hn::Mul(hn::Mul(x, x), hn::Mul(x, length))), tag, &places[at]);
    }
  }
  wells.places = places;
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(advance_kernel);

void DoubleWells::advance(const std::int8_t* kicks, std::size_t steps, float step, float kick_unit) {
  HWY_DYNAMIC_DISPATCH(advance_kernel)(*this, kicks, steps, step, kick_unit);
}

}  // namespace noisewire
#endif
