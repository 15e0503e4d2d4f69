// Included once for each target.
#if defined(NOISEWIRE_ALGEBRAIC_MULTIPLIER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NOISEWIRE_ALGEBRAIC_MULTIPLIER_INL_H
#undef NOISEWIRE_ALGEBRAIC_MULTIPLIER_INL_H
#else
#define NOISEWIRE_ALGEBRAIC_MULTIPLIER_INL_H
#endif

#include <hwy/highway.h>

#include <array>

#include "common/codes/algebraic/field.h"

HWY_BEFORE_NAMESPACE();
namespace noisewire::algebraic::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<std::uint8_t, kVectorBytes>;
using Bytes = hn::Vec<ByteTag>;

/// Multiplies vectors of elements by one factor, with a byte shuffle for each digit of four bits and each plane.
template <std::size_t kPlanes>
class Multiplier {
 public:
  static constexpr std::size_t kDigits = 2 * kPlanes;

  HWY_INLINE Multiplier(const Field& field, Element factor) {
    const std::uint8_t* low = field.products<kPlanes>(factor % 256);
    const std::uint8_t* high = field.products<kPlanes>(kPlanes > 1 ? 256 + factor / 256 : 0);
#if HWY_TARGET == HWY_SCALAR
    tables_ = {low, high};
#else
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < tables_.size(); ++i) {
      tables_[i] = hn::LoadDup128(ByteTag(), low + 16 * i);
      if (kPlanes > 1) tables_[i] = hn::Xor(tables_[i], hn::LoadDup128(ByteTag(), high + 16 * i));
    }
#endif
  }

  /// Adds the products of one digit of some elements to the planes of `sums`.
  HWY_INLINE void add(std::size_t digit, Bytes values, std::array<Bytes, kPlanes>& sums) const {
    HWY_UNROLL(2)
    for (std::size_t plane = 0; plane < kPlanes; ++plane)
      sums[plane] = hn::Xor(sums[plane], look_up(digit * kPlanes + plane, values));
  }

 private:
#if HWY_TARGET == HWY_SCALAR
  HWY_INLINE Bytes look_up(std::size_t table, Bytes values) const {
    const std::size_t at = 16 * table + hn::GetLane(values);
    return hn::Set(ByteTag(), tables_[0][at] ^ tables_[1][at]);
  }
  std::array<const std::uint8_t*, 2> tables_;
#else
  HWY_INLINE Bytes look_up(std::size_t table, Bytes values) const {
    return hn::TableLookupBytes(tables_[table], values);
  }
  std::array<Bytes, kDigits * kPlanes> tables_;
#endif
};

}  // namespace noisewire::algebraic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
