#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace noisewire {

// What a receiver sends back of a file, for the sender's page. It shows three versions: as sent; undecoded, which is
// what was sent with the channel's raw errors laid over it; and as decoded.

/// The most points of one run that may ask for a glimpse.
inline constexpr std::size_t kMaxGlimpses = 12;

/// A picture, or a part of one, in cells that each stand for `step` by `step` pixels.
struct PictureView {
  static constexpr std::uint64_t kMaxSide = 256;

  std::uint64_t left = 0, top = 0, step = 1;
  std::uint64_t width = 0, height = 0;   ///< In cells.
  std::string sent, undecoded, decoded;  ///< The red, green and blue of each cell's first pixel.
  /// A byte a cell: 0 if none of its pixels is wrong, and up to 255 for the cell with the most.
  std::string undecoded_errors, decoded_errors;
};

struct Passage {
  std::uint64_t offset = 0;
  std::string sent, undecoded, decoded;  ///< Of one length.
};

struct Glimpse {
  std::vector<PictureView> views;  ///< The whole picture and, if that had to shrink, a detail.
  std::vector<Passage> passages;   ///< The opening, and the first damaged ones after it.
};

}  // namespace noisewire
