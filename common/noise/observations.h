#pragma once

#include "common/bits/bits.h"

namespace noisewire {

/// What leaves a channel for `uses` bits sent, laid out as it travels. It says nothing of how sure one can be.
struct Observations {
  enum Kind {
    kBits,     ///< Packed bits.
    kSamples,  ///< One signed byte v per use, meaning (v + 1/2) * step.
  };

  Kind kind = kBits;
  std::uint8_t* data = nullptr;
  std::size_t uses = 0;

  static std::size_t bytes_needed(Kind kind, std::size_t uses);

  Bits bits() const { return {data, uses}; }
  std::span<std::int8_t> samples() const { return {reinterpret_cast<std::int8_t*>(data), uses}; }
  /// `first` must be a multiple of 8.
  Observations slice(std::size_t first, std::size_t count) const;
};

/// Beliefs about bits: log P(0)/P(1) is `values[i] * unit`. The channel picks the unit so that values stay within
/// `kMax` and the typical magnitude is near `kTypical`, which lets fixed-point decoders ignore it.
struct Llrs {
  static constexpr int kMax = 255;
  static constexpr int kTypical = 32;

  std::span<const std::int16_t> values;
  double unit = 0;  ///< Finite; 0 where the channel tells nothing.
};

}  // namespace noisewire
