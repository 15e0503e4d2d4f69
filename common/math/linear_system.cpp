#include "common/math/linear_system.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace noisewire {

std::vector<double> solve_linear(std::vector<std::vector<double>> rows) {
  const std::size_t size = rows.size();
  for (std::size_t column = 0; column < size; ++column) {
    const auto size_in_column = [&](const auto& row) { return std::abs(row[column]); };
    std::swap(rows[column], *std::ranges::max_element(rows.begin() + column, rows.end(), {}, size_in_column));
    const std::vector<double>& pivot = rows[column];
    for (std::size_t row = column + 1; row < size; ++row) {
      const double factor = rows[row][column] / pivot[column];
      if (factor == 0) continue;
      for (std::size_t at = column; at <= size; ++at) rows[row][at] -= factor * pivot[at];
    }
  }
  std::vector<double> unknowns(size);
  for (std::size_t row = size; row-- > 0;) {
    const double known = std::inner_product(unknowns.begin(), unknowns.end(), rows[row].begin(), 0.0);
    unknowns[row] = (rows[row].back() - known) / rows[row][row];
  }
  return unknowns;
}

}  // namespace noisewire
