#pragma once

#include "common/random/bell_sketch.h"
#include "common/random/scatter.h"

namespace noisewire {

/// Draws sheets of independent signed bytes from a bell-shaped law, exactly.
///
/// Vectors of bytes are drawn from a sketch of the law. Darts then pick a small
/// share of them to be drawn again from what the sketch lacks, tails included, so that the mixture is the law itself.
class BellBytes {
 public:
  static constexpr std::size_t kSheetBytes = std::size_t{1} << 14;

  struct alignas(64) Sheet {
    std::array<std::int8_t, kSheetBytes + kSlackBytes> values{};
  };

  struct Scratch {
    Buffer<std::uint16_t> darts;
    Buffer<std::uint64_t> words;
  };

  explicit BellBytes(const ByteLaw& law);

  void draw(Generator& generator, Scratch& scratch, Sheet& out) const;

  /// The law of the values drawn, worked out from the tables as they were rounded.
  ByteLaw implied_law() const;
  double redrawn_share() const { return redrawn_share_; }

 private:
  BellSketch sketch_;
  double redrawn_share_;
  Scatter redrawn_;
  AliasTable remainder_;
};

}  // namespace noisewire
