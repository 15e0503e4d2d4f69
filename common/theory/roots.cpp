#include "common/theory/roots.h"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <numeric>

namespace noisewire {

std::optional<double> find_root(const std::function<double(double)>& function, double from, double to) {
  const auto [low, high] = std::minmax(from, to);
  const double at_low = function(low), at_high = function(high);
  if (at_low == 0) return low;
  if (at_high == 0) return high;
  if ((at_low < 0) == (at_high < 0)) return std::nullopt;

  constexpr unsigned kBitsOfPrecision = 48;
  boost::uintmax_t most_calls = 400;
  const auto [left, right] = boost::math::tools::toms748_solve(
      function, low, high, at_low, at_high, boost::math::tools::eps_tolerance<double>(kBitsOfPrecision), most_calls);
  return std::midpoint(left, right);
}

double find_minimum(const std::function<double(double)>& function, double low, double high) {
  return boost::math::tools::brent_find_minima(function, low, high, std::numeric_limits<double>::digits / 2).first;
}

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
