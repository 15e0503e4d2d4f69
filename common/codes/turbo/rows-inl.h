// What the turbo kernels share. Highway includes this once per target, hence the unusual guard.
#if defined(NOISEWIRE_TURBO_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NOISEWIRE_TURBO_ROWS_INL_H
#undef NOISEWIRE_TURBO_ROWS_INL_H
#else
#define NOISEWIRE_TURBO_ROWS_INL_H
#endif

#include <hwy/highway.h>

#include "common/codes/turbo/layout.h"

HWY_BEFORE_NAMESPACE();
namespace noisewire::turbo::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int16_t, kLanes>;
using Vector = hn::Vec<Tag>;
/// A row is worked on in parts of this many lanes.
inline constexpr std::size_t kPart = hn::MaxLanes(Tag());

HWY_INLINE Vector load(const Row& row, std::size_t lane) { return hn::Load(Tag(), row.data() + lane); }
HWY_INLINE void store(Vector part, Row& row, std::size_t lane) { hn::Store(part, Tag(), row.data() + lane); }

/// Stores the part that starts at `lane` where `shuffle` sends it.
HWY_INLINE void store_shuffled(Vector part, const Shuffle& shuffle, Row& row, std::size_t lane) {
  const std::size_t to = kPart == kLanes ? 0 : shuffle.to[lane] / kPart * kPart;
#if HWY_TARGET != HWY_SCALAR
  if constexpr (kPart > 8) {
    const hn::Repartition<std::int32_t, Tag> pairs;
    auto from = hn::Load(pairs, shuffle.pairs.data() + to / 2);
    if constexpr (kPart < kLanes) from = hn::And(from, hn::Set(pairs, kPart / 2 - 1));
    part = hn::BitCast(Tag(), hn::TableLookupLanes(hn::BitCast(pairs, part), hn::IndicesFromVec(pairs, from)));
  }
  const hn::Repartition<std::uint8_t, Tag> bytes;
  part = hn::TableLookupBytes(part, hn::BitCast(Tag(), hn::Load(bytes, shuffle.bytes.data() + 2 * to)));
#endif
  store(part, row, to);
}

/// The odd lanes of the part that starts at `lane`.
HWY_INLINE LaneSet odd_lanes(Vector part, std::size_t lane) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(Tag(), hn::TestBit(part, hn::Set(Tag(), 1)), reinterpret_cast<std::uint8_t*>(&bits));
  return bits << lane;
}

/// -1 in the lanes of `set`, for the part that starts at `lane`.
HWY_INLINE Vector mark_lanes(LaneSet set, std::size_t lane) {
  const std::uint64_t bits = set >> lane;
  return hn::VecFromMask(Tag(), hn::LoadMaskBits(Tag(), reinterpret_cast<const std::uint8_t*>(&bits)));
}

HWY_INLINE Vector clamp(Vector part, std::int16_t limit) {
  return hn::Min(hn::Max(part, hn::Set(Tag(), -limit)), hn::Set(Tag(), limit));
}

HWY_INLINE void apply_swaps(const Route& route, Row* rows) {
  auto* const lanes = reinterpret_cast<std::int16_t*>(rows);
  for (const auto& [one, other] : route.swaps) std::swap(lanes[one], lanes[other]);
}

}  // namespace noisewire::turbo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
