#pragma once

#include <cstdint>
#include <string>

namespace noisewire {

/// Enough for an 8K screen. The sender and the receiver each hold a whole picture.
inline constexpr std::uint64_t kMaxPixels = std::uint64_t{1} << 25;

/// How a picture's samples lie: as in a raw PNM file, in rows from the top that each start on a byte.
struct PictureFormat {
  std::uint64_t width = 0, height = 0;
  std::uint32_t channels = 1;     ///< Grey; grey and alpha; RGB; RGB and alpha.
  std::uint32_t sample_bits = 8;  ///< 8; 16, high byte first; or 1, for a bitmap in which 1 is black.
  std::uint32_t max_value = 255;
  bool from_png = false;

  /// Throws BadInput if there is no such picture, or it has too many pixels.
  void check() const;
  std::size_t row_bytes() const { return (width * channels * sample_bits + 7) / 8; }
  std::size_t bytes() const { return row_bytes() * height; }
  bool has_alpha() const { return channels % 2 == 0; }
  /// "640 x 480, 8-bit RGB".
  std::string text() const;

  bool operator==(const PictureFormat&) const = default;
};

}  // namespace noisewire
