#include "common/picture/picture_format.h"

#include <algorithm>
#include <array>

#include "common/support/errors.h"

namespace noisewire {

void PictureFormat::check() const {
  constexpr std::uint64_t kMaxPictureSide = 1'000'000;  // The most that libpng takes.
  if (width == 0 || height == 0 || width > kMaxPixels / height)
    throw BadInput("a picture may have 1 to {} pixels, and this has {} x {}", kMaxPixels, width, height);
  if (std::max(width, height) > kMaxPictureSide)
    throw BadInput("a picture may be {} pixels a side, and this is {} x {}", kMaxPictureSide, width, height);
  const bool bitmap = sample_bits == 1 && max_value == 1 && channels == 1;
  const bool tones = max_value > 0 && max_value <= UINT16_MAX && sample_bits == (max_value > UINT8_MAX ? 16 : 8);
  if (!(bitmap || tones) || channels == 0 || channels > 4 || (has_alpha() && max_value != UINT8_MAX))
    throw BadInput("no picture has {} channels of {} bits that reach {}", channels, sample_bits, max_value);
}

std::string PictureFormat::text() const {
  constexpr std::array kNames = {"grey", "grey and alpha", "RGB", "RGB and alpha"};
  return fmt::format("{} x {}, {}-bit {}", width, height, sample_bits,
                     sample_bits == 1 ? "black and white" : kNames.at(channels - 1));
}

}  // namespace noisewire
