#pragma once

#include "common/bits/bits.h"
#include "common/codes/turbo/layout.h"

namespace noisewire::turbo {

/// Rows of one bit a lane, and their conversion from and to packed frames.
class BitRows {
 public:
  /// A window has `rows_per_step` rows for each of its steps.
  BitRows(const Layout& layout, std::size_t rows_per_step);

  LaneSet* rows() { return rows_.data(); }

  /// Fills the first slots with `count` frames, starting at frame `first` of those packed end to end.
  void read(ConstBits frames, std::size_t first, std::size_t count);
  /// Call once the rows are final, before `write`.
  void transpose();
  /// Writes the frame in `slot` at bit `first`, and keeps the bits on both sides of it.
  void write(std::size_t slot, Bits out, std::size_t first);

 private:
  const Layout& layout_;
  std::size_t window_bits_, padding_bits_, words_per_lane_;
  std::vector<LaneSet> rows_;
  std::vector<std::uint64_t> lanes_;  ///< Each lane's bits, packed.
};

}  // namespace noisewire::turbo
