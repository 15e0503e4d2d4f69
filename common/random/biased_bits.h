#pragma once

#include "common/random/scatter.h"

namespace noisewire {

/// Draws sheets of independent bits, each set with a given chance, with no random number per bit.
///
/// Whole vectors of fair bits, combined by the leading binary digits of the chance, come just short of it; darts
/// supply the rest. The count of digits is the one that costs least: none for a small chance.
class BiasedBits {
 public:
  static constexpr std::size_t kSheetBits = std::size_t{1} << 16;
  static constexpr std::size_t kSheetWords = kSheetBits / 64;

  struct alignas(64) Sheet {
    std::array<std::uint64_t, kSheetWords + kSlackBytes / 8> words{};

    ConstBits bits() const { return {reinterpret_cast<const std::uint8_t*>(words.data()), kSheetBits}; }
  };

  /// The binary fraction numerator / 2^count.
  struct Digits {
    std::uint32_t numerator = 0;
    int count = 0;

    double value() const { return static_cast<double>(numerator) / (1U << count); }
  };

  explicit BiasedBits(double chance);

  void draw(Generator& generator, Buffer<std::uint16_t>& scratch, Sheet& out) const;

  /// The chance that a bit is set, worked out from the tables as they were rounded.
  double implied_chance() const;

 private:
  BiasedBits(double rarer, bool inverted);

  bool inverted_;  ///< Above one half, the zeros are drawn instead.
  Digits digits_;
  Scatter rest_;
};

}  // namespace noisewire
