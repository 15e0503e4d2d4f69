#pragma once

#include <cstddef>

namespace noisewire {

/// The most channel bits that a code and its interleavers may handle together.
inline constexpr std::size_t kMaxBlockBits = std::size_t{1} << 28;

/// All that the channel and the scorer need to know of a code.
struct Shape {
  std::size_t k = 1;             ///< Information bits in a frame.
  std::size_t n = 1;             ///< Channel bits in a frame.
  std::size_t block_frames = 1;  ///< The fewest frames that are handled together.

  double rate() const { return static_cast<double>(k) / static_cast<double>(n); }
  std::size_t block_info_bits() const { return block_frames * k; }
  std::size_t block_channel_bits() const { return block_frames * n; }

  bool operator==(const Shape&) const = default;
};

}  // namespace noisewire
