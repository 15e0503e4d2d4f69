#pragma once

#include <optional>

#include "common/codes/ldpc/solver.h"
#include "common/codes/shape.h"

namespace noisewire::ldpc {

/// A code's checks, and where a frame's bits lie among their columns.
struct Layout {
  /// Every column is sent, in order. The matrix has a lift of 1.
  explicit Layout(Matrix plain);
  /// A built-in matrix of lift `kLift`. The information and the parity bits each start a column of blocks. What the
  /// first leave over is fixed at zero, and what the second leave over is not sent.
  Layout(Matrix circulants, const Shape& frame);

  bool is_lifted() const { return matrix.lift > 1; }
  /// In a lifted layout, the column of blocks at which the parity bits start.
  std::size_t parity_block() const { return (shape.k + kLift - 1) / kLift; }

  /// The checks on the bits that are sent, with a lift of 1.
  Matrix sent_matrix() const;
  /// Where in a frame the information bits are.
  Indices info_places() const;

  Matrix matrix;
  std::optional<Solver> solver;  ///< Unless it is lifted.
  Shape shape;
};

}  // namespace noisewire::ldpc
