#include "common/math/roots.h"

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

}  // namespace noisewire
