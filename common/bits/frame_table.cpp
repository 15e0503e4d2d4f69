#include "common/bits/frame_table.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/bits/frame_table.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

// No vectors here: newer targets bring shifts by a variable count that take one instruction.
HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {

template <std::size_t kLookups, typename Entry>
void look_up(const Entry* entries, std::size_t key_bits, std::size_t entry_bits, ConstBits in, Bits out) {
  BitWriter writer(out);
  for (std::size_t at = 0; at < in.size; at += kLookups * key_bits) {
    const std::uint64_t keys = in.from(at);
    std::uint64_t field = 0;
    for (std::size_t i = kLookups; i-- > 0;)
      field = (field << entry_bits) | entries[(keys >> (i * key_bits)) & low_bits(key_bits)];
    writer.put(field, kLookups * entry_bits);
  }
}

template <typename Entry>
void look_up_all(const Entry* entries, std::size_t key_bits, std::size_t entry_bits, ConstBits in, Bits out) {
  switch (kMaxFieldBits / std::max(key_bits, entry_bits)) {
    case 1:
      return look_up<1>(entries, key_bits, entry_bits, in, out);
    case 2:
      return look_up<2>(entries, key_bits, entry_bits, in, out);
    case 3:
      return look_up<3>(entries, key_bits, entry_bits, in, out);
    default:
      return look_up<4>(entries, key_bits, entry_bits, in, out);
  }
}

void apply_kernel(const void* entries, std::size_t key_bits, std::size_t entry_bits, ConstBits in, Bits out) {
  if (entry_bits <= 8) return look_up_all(static_cast<const std::uint8_t*>(entries), key_bits, entry_bits, in, out);
  if (entry_bits <= 16) return look_up_all(static_cast<const std::uint16_t*>(entries), key_bits, entry_bits, in, out);
  look_up_all(static_cast<const std::uint64_t*>(entries), key_bits, entry_bits, in, out);
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(apply_kernel);

FrameTable::FrameTable(std::size_t in_bits, std::size_t out_bits, const Function& function) {
  assert(fits(in_bits, out_bits));
  // Keys of 14 bits keep narrow tables in cache, and keys of 10 bits wide ones.
  const std::size_t narrow = std::min(14 / in_bits, 16 / out_bits), wide = std::min(10 / in_bits, 56 / out_bits);
  const std::size_t frames = std::max({std::size_t{1}, narrow, wide > 2 * narrow ? wide : 0});
  key_bits_ = frames * in_bits;
  entry_bits_ = frames * out_bits;
  if (entry_bits_ > 8) entries_.emplace<1>();
  if (entry_bits_ > 16) entries_.emplace<2>();
  std::visit(
      [&](auto& entries) {
        entries.resize(std::size_t{1} << key_bits_);
        std::vector<std::uint64_t> of_frame(std::size_t{1} << in_bits);
        for (std::size_t frame = 0; frame < of_frame.size(); ++frame) of_frame[frame] = function(frame);
        for (std::size_t key = 0; key < entries.size(); ++key) {
          for (std::size_t i = 0; i < frames; ++i)
            entries[key] |= of_frame[(key >> (i * in_bits)) & low_bits(in_bits)] << (i * out_bits);
        }
      },
      entries_);
}

void FrameTable::apply(ConstBits in, Bits out) const {
  const void* entries = std::visit([](const auto& table) -> const void* { return table.data(); }, entries_);
  HWY_DYNAMIC_DISPATCH(apply_kernel)(entries, key_bits_, entry_bits_, in, out);
}

}  // namespace noisewire
#endif
