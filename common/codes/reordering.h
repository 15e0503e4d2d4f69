#pragma once

#include "common/bits/slicer.h"
#include "common/support/lazy.h"

namespace noisewire {

/// A fixed reordering of each run of symbols, or of their LLRs. Immutable.
class Reordering {
 public:
  enum Direction { kForward, kBack };

  using Sources = std::vector<std::uint32_t>;

  // Sizes count symbols, whose bits, 16 at most, stay together.
  /// Reads a matrix column by column.
  static Reordering by_columns(std::size_t rows, std::size_t columns, Direction direction, std::size_t symbol_bits = 1);
  /// A random order that depends on the length alone.
  static Reordering shuffled(std::size_t length, Direction direction, std::size_t symbol_bits = 1);

  /// Where each symbol of a run comes from.
  std::span<const std::uint32_t> sources() const { return std::span(*sources_).first(length_); }

  void apply(ConstBits in, Bits out, Slicer& slicer) const;
  void apply(std::span<const std::int16_t> in, std::span<std::int16_t> out) const;

 private:
  Reordering(std::size_t length, std::size_t rows, std::size_t symbol_bits, std::function<Sources()> of_one_run);

  std::size_t length_;
  std::size_t rows_;  ///< 0 unless this is a transposition.
  std::size_t symbol_bits_;
  /// Where each element comes from, for enough runs to make a loop worth starting.
  Lazy<Sources> sources_;
};

}  // namespace noisewire
