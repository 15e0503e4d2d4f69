#pragma once

#include "common/bits/slicer.h"
#include "common/support/lazy.h"

namespace noisewire {

/// A fixed reordering of each run of bits, or of their LLRs. Immutable.
class Reordering {
 public:
  enum Direction { kForward, kBack };

  /// Reads a matrix column by column.
  static Reordering by_columns(std::size_t rows, std::size_t columns, Direction direction);
  /// A random order that depends on the length alone.
  static Reordering shuffled(std::size_t length, Direction direction);

  void apply(ConstBits in, Bits out, Slicer& slicer) const;
  void apply(std::span<const std::int16_t> in, std::span<std::int16_t> out) const;

 private:
  using Sources = std::vector<std::uint32_t>;

  Reordering(std::size_t length, std::size_t rows, std::function<Sources()> of_one_run);

  std::size_t length_;
  std::size_t rows_;  ///< 0 unless this is a transposition.
  /// Where each element comes from, for enough runs to make a loop worth starting.
  Lazy<Sources> sources_;
};

}  // namespace noisewire
