#pragma once

#include <optional>

#include "common/bits/frame_table.h"

namespace noisewire {

/// Whether any of `count` bits from `first` on is set.
bool any_ones(ConstBits bits, std::size_t first, std::size_t count);

/// Finds the frames in which any bit is set.
class FrameMarker {
 public:
  explicit FrameMarker(std::size_t frame_bits);

  /// One mark per frame: `bits` itself if frames are single bits, and otherwise `scratch`.
  ConstBits mark(ConstBits bits, Bits scratch) const;

 private:
  std::size_t frame_bits_;
  std::optional<FrameTable> table_;
};

}  // namespace noisewire
