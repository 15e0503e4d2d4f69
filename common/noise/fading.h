#pragma once

#include <cstdint>
#include <span>

// The kernels of the Rayleigh channel. They may overwrite the slack after their outputs.

namespace noisewire {

struct FadingScales {
  float power = 0;   ///< The mean square of a fade, in its own steps.
  float signal = 0;  ///< Steps of the sample for each step of the fade.
  float noise = 0;   ///< Steps of the sample for each step of the noise.
};

/// Draws a fade from each random word, and adds its signal to the noise that `samples` holds on entry. Unless
/// `products` is null, it gets each fade times its sample, in their steps and before rounding.
void fade_samples(const FadingScales& scales, std::span<const std::uint32_t> words, std::int8_t* samples,
                  std::uint8_t* fades, float* products);

/// The odd number nearest to (2v + 1)(2f + 1) gain / 256, within `Llrs::kMax`, for each sample v and its fade f.
/// `gain` is from 1 to 64.
void weigh_faded_samples(std::span<const std::int8_t> samples, const std::uint8_t* fades, int gain, std::int16_t* out);

}  // namespace noisewire
