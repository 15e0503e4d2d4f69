#pragma once

#include <array>

#include "common/codes/ldpc/matrix.h"
#include "common/random/generator.h"

namespace noisewire::ldpc {

/// Progressive edge growth (Hu, Eleftheriou and Arnold): joins a column to a check that is as far from it as any.
/// A step through a light column counts for less, since cycles of those make the error floor. Rows and columns are
/// those of blocks, and a word holds the checks of a row, so a lifted graph costs no more to search than its base.
class Growth {
 public:
  /// `degrees` are those that the columns are meant to reach. `lift` is 1 or `kLift`.
  Growth(std::size_t rows, Indices degrees, std::size_t lift);

  void connect(std::uint32_t column, std::uint32_t row, std::uint32_t shift);
  /// Adds an edge to one of the rows from `first_row` to before `end_row`, unless each would close a 4-cycle.
  void grow(std::uint32_t column, std::size_t first_row, std::size_t end_row);

  /// The last block of each column is not rotated.
  Matrix matrix() const;

 private:
  struct Link {
    std::uint32_t to, shift;
  };
  /// Checks at one distance from the column.
  struct Front {
    Indices rows;
    std::vector<std::uint64_t> checks;
  };

  /// Calls `visit(row, checks, distance)` for the checks one column away from these.
  template <typename Visit>
  void for_each_neighbour(std::uint32_t row, std::uint64_t checks, Visit visit) const;
  /// Opens the checks that make no 4-cycle, in rows that are not full if there are any. Returns the rows with some.
  std::size_t open_checks(std::uint32_t column, std::size_t first_row, std::size_t end_row);
  /// Closes the nearest checks for as long as that leaves others.
  void keep_farthest(std::uint32_t column, std::size_t open_rows);
  void reach(std::uint32_t row, std::uint64_t checks, std::size_t distance);

  Indices degrees_;
  std::size_t lift_, full_row_, search_budget_;
  std::vector<std::vector<Link>> rows_, columns_;
  std::vector<std::uint64_t> open_, reached_;
  std::array<Front, 8> fronts_;  ///< A ring, longer than the longest step.
  Dice dice_{Key(0).child("ldpc")};
};

}  // namespace noisewire::ldpc
