#include "common/codes/ldpc/layout.h"

#include <algorithm>
#include <numeric>

namespace noisewire::ldpc {

Layout::Layout(Matrix plain)
    : matrix(std::move(plain)), solver(matrix), shape{.k = solver->info_columns().size(), .n = matrix.columns} {}

Layout::Layout(Matrix circulants, const Shape& frame) : matrix(std::move(circulants)), shape(frame) {}

Matrix Layout::sent_matrix() const {
  if (!is_lifted()) return matrix;
  const std::size_t first_parity = parity_block() * kLift, zeros = first_parity - shape.k;
  Matrix sent = matrix.expanded();
  sent.columns = shape.n;
  // A bit that is not sent has one check, which then says nothing.
  std::erase_if(sent.rows, [&](const Indices& row) { return std::ranges::max(row) >= shape.n + zeros; });
  for (Indices& row : sent.rows) {
    std::erase_if(row, [&](std::uint32_t column) { return column >= shape.k && column < first_parity; });
    for (std::uint32_t& column : row) column -= column < shape.k ? 0 : zeros;
  }
  return sent;
}

Indices Layout::info_places() const {
  if (solver) return solver->info_columns();
  Indices places(shape.k);
  std::iota(places.begin(), places.end(), 0);
  return places;
}

}  // namespace noisewire::ldpc
