#include "common/picture/picture.h"

#include <algorithm>

namespace noisewire {
namespace {

constexpr std::uint32_t kWhite = 255;

/// The byte in which a sample starts.
std::size_t place_of(const PictureFormat& format, std::size_t x, std::size_t y, std::size_t channel) {
  return y * format.row_bytes() + (x * format.channels + channel) * format.sample_bits / 8;
}

}  // namespace

Picture::Picture(const PictureFormat& of_format) : format(of_format) {
  format.check();
  samples.resize(format.bytes());
}

std::uint32_t Picture::sample(std::size_t x, std::size_t y, std::size_t channel) const {
  const std::uint8_t* at = &samples[place_of(format, x, y, channel)];
  if (format.sample_bits == 1) return (at[0] >> (7 - x % 8)) & 1;
  return std::min<std::uint32_t>(format.sample_bits == 8 ? at[0] : at[0] << 8 | at[1], format.max_value);
}

void Picture::set_sample(std::size_t x, std::size_t y, std::size_t channel, std::uint32_t value) {
  std::uint8_t* at = &samples[place_of(format, x, y, channel)];
  if (format.sample_bits == 1) {
    at[0] ^= (sample(x, y, 0) ^ value) << (7 - x % 8);
  } else {
    at[0] = value >> 8;
    at[format.sample_bits / 16] = value;
  }
}

Rgb Picture::colour(std::size_t x, std::size_t y) const {
  const std::uint32_t opacity = format.has_alpha() ? sample(x, y, format.channels - 1) : kWhite;
  Rgb rgb{};
  for (std::size_t channel = 0; channel < rgb.size(); ++channel) {
    const std::uint32_t value = sample(x, y, format.channels < 3 ? 0 : channel);
    const std::uint32_t ink = format.sample_bits == 1 ? value : format.max_value - value;
    rgb[channel] = kWhite - (ink * opacity + format.max_value / 2) / format.max_value;
  }
  return rgb;
}

bool Picture::differs(const Picture& other, std::size_t x, std::size_t y) const {
  if (format.sample_bits == 1) return sample(x, y, 0) != other.sample(x, y, 0);
  const std::size_t first = place_of(format, x, y, 0), end = place_of(format, x + 1, y, 0);
  std::uint8_t difference = 0;
  for (std::size_t at = first; at < end; ++at) difference |= samples[at] ^ other.samples[at];
  return difference != 0;
}

Picture Picture::flattened() const {
  Picture flat({.width = format.width, .height = format.height, .channels = format.channels < 3 ? 1U : 3U});
  auto next = flat.samples.begin();
  for (std::size_t y = 0; y < format.height; ++y)
    for (std::size_t x = 0; x < format.width; ++x) next = std::copy_n(colour(x, y).begin(), flat.format.channels, next);
  return flat;
}

}  // namespace noisewire
