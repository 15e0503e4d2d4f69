#pragma once

#include "common/codes/ldpc/triangle.h"

namespace noisewire::ldpc {

/// The most checks that may need dense elimination, whose time grows with the cube of their count.
inline constexpr std::size_t kMaxGap = 8192;

/// Completes codewords of any matrix of lift 1, whatever its rank: by substitution, but for a small dense gap.
class Solver {
 public:
  /// Throws BadInput if the gap is too wide.
  explicit Solver(const Matrix& matrix);

  /// The columns that may be chosen freely, in order. They number n less the rank.
  const Indices& info_columns() const { return info_columns_; }

  /// `words` has one for each column, holding 64 frames. Sets all others from those of the information columns.
  void complete(std::uint64_t* words, std::vector<std::uint64_t>& scratch) const;

 private:
  Triangle triangle_;
  Indices info_columns_, gap_columns_;
  /// Which leftover rows each gap column must cancel: a byte for each eight rows and each column, by rows first.
  std::vector<std::uint8_t> inverse_;
};

}  // namespace noisewire::ldpc
