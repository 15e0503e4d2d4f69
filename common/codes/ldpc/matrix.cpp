#include "common/codes/ldpc/matrix.h"

namespace noisewire::ldpc {

Matrix Matrix::expanded() const {
  Matrix plain{.columns = columns};
  for (const Indices& top : rows) {
    for (std::size_t step = 0; step < lift; ++step)
      for (std::uint32_t& column : plain.rows.emplace_back(top)) column += (column + step) % lift - column % lift;
  }
  return plain;
}

std::vector<Indices> Matrix::rows_of_columns() const {
  std::vector<Indices> lists(columns / lift);
  for (std::uint32_t row = 0; row < rows.size(); ++row)
    for (const std::uint32_t column : rows[row]) lists[column / lift].push_back(row);
  return lists;
}

}  // namespace noisewire::ldpc
