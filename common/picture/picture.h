#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/picture/picture_format.h"

namespace noisewire {

using Rgb = std::array<std::uint8_t, 3>;

/// Pixels. Any bytes make a picture: a sample that noise pushed past the maximum counts as the maximum.
struct Picture {
  /// Every sample is zero. Throws BadInput.
  explicit Picture(const PictureFormat& of_format);

  std::span<const std::uint8_t> row(std::size_t y) const {
    return std::span(samples).subspan(y * format.row_bytes(), format.row_bytes());
  }
  std::uint32_t sample(std::size_t x, std::size_t y, std::size_t channel) const;
  void set_sample(std::size_t x, std::size_t y, std::size_t channel, std::uint32_t value);
  /// As it looks on white paper.
  Rgb colour(std::size_t x, std::size_t y) const;
  /// Whether any bit of a pixel differs from the one in a picture of the same format.
  bool differs(const Picture& other, std::size_t x, std::size_t y) const;
  /// As it looks on white paper, in 8-bit grey or RGB.
  Picture flattened() const;

  PictureFormat format;
  std::vector<std::uint8_t> samples;
};

}  // namespace noisewire
