#pragma once

#include "common/codes/ldpc/matrix.h"

namespace noisewire::ldpc {

/// An order in which most checks each settle one more column (Richardson and Urbanke's approximate triangle).
struct Triangle {
  /// Settles only columns of blocks from `first_unknown` on. The blocks that settle them must not be rotated.
  Triangle(const Matrix& matrix, std::size_t first_unknown);

  /// Sets the word of each pivot from the others, as `parities` lays them out.
  template <std::size_t kSide>
  void substitute(std::uint64_t* words) const {
    for (std::size_t step = 0; step < pivots.size(); ++step)
      words[pivots[step]] = parities<kSide>(sources[step], words);
  }

  Indices pivots;        ///< The column of blocks that each step settles.
  PackedLists sources;   ///< The rest of that step's row.
  PackedLists leftover;  ///< The gap: rows that settle nothing.
};

}  // namespace noisewire::ldpc
