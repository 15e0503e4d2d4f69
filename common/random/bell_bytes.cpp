#include "common/random/bell_bytes.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/random/bell_bytes.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<std::int8_t, 64>;

HWY_INLINE hn::Vec<ByteTag> look_up(const BellSketch::Table& table, hn::Vec<ByteTag> index) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(ByteTag(), table[hn::GetLane(index)]);
#else
  return hn::TableLookupBytes(hn::LoadDup128(ByteTag(), table.data()), index);
#endif
}

/// Takes three random bytes a value: one for the alias table's height, one for its column, and one for two offsets.
void draw_sketch_kernel(const BellSketch& shared, Generator& generator, std::int8_t* HWY_RESTRICT out) {
  constexpr std::size_t kRun = 2048;
  const BellSketch sketch = shared;  // No store can change a copy, so its tables stay in registers.
  const ByteTag tag;
  const hn::RebindToUnsigned<ByteTag> unsigned_tag;
  const auto column_mask = hn::Set(tag, BellSketch::kTriangles - 1), offset_mask = hn::Set(tag, sketch.width - 1);
  alignas(64) std::array<std::int8_t, 3 * kRun> random;
  for (std::size_t run = 0; run < BellBytes::kSheetBytes; run += kRun) {
    generator.fill_items<std::int8_t>(random);
    for (std::size_t at = 0; at < kRun; at += hn::Lanes(tag)) {
      const auto column = hn::And(hn::LoadU(tag, &random[at]), column_mask);
      const auto kept = hn::Lt(hn::LoadU(tag, &random[kRun + at]), look_up(sketch.keep, column));
      const auto start = hn::IfThenElse(kept, look_up(sketch.own, column), look_up(sketch.other, column));
      const auto low = hn::LoadU(tag, &random[2 * kRun + at]);
      const auto high = hn::BitCast(tag, hn::ShiftRight<4>(hn::BitCast(unsigned_tag, low)));
      hn::StoreU(hn::Add(start, hn::Add(hn::And(low, offset_mask), hn::And(high, offset_mask))), tag, out + run + at);
    }
  }
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(draw_sketch_kernel);

namespace {

ByteLaw remainder(const ByteLaw& law, const ByteLaw& sketched, double redrawn_share) {
  ByteLaw rest{};
  for (std::size_t at = 0; at < law.size(); ++at)
    rest[at] = std::max(0.0, law[at] - (1 - redrawn_share) * sketched[at]);
  return rest;
}

}  // namespace

BellBytes::BellBytes(const ByteLaw& law)
    : sketch_(sketch_bell(law)),
      redrawn_share_(sketch_.misfit(law)),
      redrawn_(redrawn_share_, kSheetBytes),
      remainder_(remainder(law, sketch_.law(), redrawn_share_)) {}

void BellBytes::draw(Generator& generator, Scratch& scratch, Sheet& out) const {
  HWY_DYNAMIC_DISPATCH(draw_sketch_kernel)(sketch_, generator, out.values.data());
  const auto darts = redrawn_.throw_darts(generator, scratch.darts);
  const auto words = scratch.words.take(darts.size());
  generator.fill_items(words);
  for (std::size_t at = 0; at < darts.size(); ++at)
    out.values[darts[at] % kSheetBytes] = static_cast<std::int8_t>(remainder_.draw(words[at]) + kLowestByte);
}

ByteLaw BellBytes::implied_law() const {
  const double redrawn = redrawn_.implied_chance();
  const std::vector<double> rest = remainder_.chances();
  ByteLaw law = sketch_.law();
  for (std::size_t at = 0; at < law.size(); ++at) law[at] = (1 - redrawn) * law[at] + redrawn * rest[at];
  return law;
}

}  // namespace noisewire
#endif
