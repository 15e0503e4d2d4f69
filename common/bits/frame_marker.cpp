#include "common/bits/frame_marker.h"

#include <algorithm>

namespace noisewire {
namespace {

/// The first set bit from `first` on, or at least `end` if there is none before that.
std::size_t next_one(ConstBits bits, std::size_t first, std::size_t end) {
  if (const std::uint64_t word = bits.from(first); word != 0) return first + std::countr_zero(word);
  std::size_t byte = first / 8 + 8;
  while (8 * byte < end && load_word(bits.data + byte) == 0) byte += 8;
  return 8 * byte + std::countr_zero(load_word(bits.data + byte));
}

void mark_short_frames(ConstBits bits, std::size_t frame_bits, Bits marks) {
  const std::uint64_t mask = low_bits(frame_bits);
  const std::span<std::uint8_t> bytes = marks.bytes();
  for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
    unsigned eight = 0;
    for (std::size_t i = 0; i < 8; ++i) eight |= ((bits.from((8 * byte + i) * frame_bits) & mask) != 0 ? 1U : 0U) << i;
    bytes[byte] = eight;
  }
}

void mark_long_frames(ConstBits bits, std::size_t frame_bits, Bits marks) {
  std::ranges::fill(marks.bytes(), 0);
  for (std::size_t at = next_one(bits, 0, bits.size); at < bits.size;) {
    const std::size_t frame = at / frame_bits;
    marks.flip(frame);
    at = next_one(bits, (frame + 1) * frame_bits, bits.size);
  }
}

}  // namespace

bool any_ones(ConstBits bits, std::size_t first, std::size_t count) {
  return next_one(bits, first, first + count) < first + count;
}

FrameMarker::FrameMarker(std::size_t frame_bits) : frame_bits_(frame_bits) {
  if (frame_bits > 1 && frame_bits < 8) table_.emplace(frame_bits, 1, [](std::uint64_t frame) { return frame != 0; });
}

ConstBits FrameMarker::mark(ConstBits bits, Bits scratch) const {
  if (frame_bits_ == 1) return bits;
  if (table_) {
    table_->apply(bits, scratch);
  } else if (frame_bits_ <= kMaxFieldBits) {
    mark_short_frames(bits, frame_bits_, scratch);
  } else {
    mark_long_frames(bits, frame_bits_, scratch);
  }
  return scratch;
}

}  // namespace noisewire
