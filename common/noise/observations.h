#pragma once

#include "common/bits/bits.h"

namespace noisewire {

/// What leaves a channel for `uses` bits sent, laid out as it travels. It says nothing of how sure one can be.
struct Observations {
  enum Kind {
    kBits,          ///< Packed bits.
    kErasableBits,  ///< Packed bits, then a mask of those erased. An erased bit holds the toss of a coin.
    kSamples,       ///< One signed byte v per use, meaning (v + 1/2) * step.
    kFadedSamples,  ///< Samples, then one unsigned byte per use for the strength of the signal.
  };

  Observations() = default;
  /// Lays them out over `bytes_needed(of_kind, count)` bytes.
  Observations(Kind of_kind, std::uint8_t* bytes, std::size_t count);

  static std::size_t bytes_needed(Kind kind, std::size_t uses);

  bool has_samples() const { return kind == kSamples || kind == kFadedSamples; }
  bool has_side() const { return kind == kErasableBits || kind == kFadedSamples; }

  Bits bits() const { return {data, uses}; }
  Bits erased() const { return {side, uses}; }
  std::span<std::int8_t> samples() const { return {reinterpret_cast<std::int8_t*>(data), uses}; }
  std::span<std::uint8_t> fades() const { return {side, uses}; }
  /// `first` must be a multiple of 8.
  Observations slice(std::size_t first, std::size_t count) const;

  Kind kind = kBits;
  std::uint8_t* data = nullptr;
  std::uint8_t* side = nullptr;  ///< The mask or the fades, in the kinds that have them.
  std::size_t uses = 0;
};

/// Beliefs about bits: log P(0)/P(1) is `values[i] * unit`. The channel picks the unit so that values stay within
/// `kMax` and the typical magnitude is near `kTypical`, which lets fixed-point decoders ignore it.
/// An erased bit has the value 0.
struct Llrs {
  static constexpr int kMax = 255;
  static constexpr int kTypical = 32;
  /// The LLR that stands for certainty: odds of 1e30, which decoders can still exponentiate.
  static constexpr double kCertain = 69.07755278982137;

  std::span<const std::int16_t> values;
  double unit = 0;  ///< Finite; 0 where the channel tells nothing.

  void to_nats(std::span<float> out) const {
    for (std::size_t at = 0; at < values.size(); ++at) out[at] = values[at] * static_cast<float>(unit);
  }
};

}  // namespace noisewire
