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
  /// Where a chain's channel bits do not divide evenly among its outermost frames, n is rounded down and each block
  /// has this many over: fewer than it has frames. Frames then have no place of their own on the channel.
  std::size_t block_remainder = 0;

  double rate() const { return static_cast<double>(block_info_bits()) / static_cast<double>(block_channel_bits()); }
  std::size_t block_info_bits() const { return block_frames * k; }
  std::size_t block_channel_bits() const { return block_frames * n + block_remainder; }

  bool operator==(const Shape&) const = default;
};

}  // namespace noisewire
