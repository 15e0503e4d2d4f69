#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <span>

namespace noisewire {

/// Pearson's test of independent draws against their law, at five deviations. Rare values share one cell.
inline testing::AssertionResult FollowLaw(std::span<const double> counts, std::span<const double> law) {
  constexpr double kLeastExpected = 20;
  const double draws = std::accumulate(counts.begin(), counts.end(), 0.0);
  double statistic = 0, cells = 1, rare_excess = 0, rare_expected = 0;
  for (std::size_t value = 0; value < law.size(); ++value) {
    const double expected = draws * law[value], excess = counts[value] - expected;
    if (expected == 0 && excess > 0) return testing::AssertionFailure() << value << " is impossible, yet was drawn";
    if (expected < kLeastExpected) {
      rare_excess += excess;
      rare_expected += expected;
    } else {
      statistic += excess * excess / expected;
      ++cells;
    }
  }
  statistic += rare_excess * rare_excess / std::max(rare_expected, kLeastExpected);
  // The cube root of a chi-squared number is nearly normal (Wilson and Hilferty).
  const double variance = 2 / (9 * cells),
               deviations = (std::cbrt(statistic / cells) - 1 + variance) / std::sqrt(variance);
  if (deviations < 5) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "chi-squared is " << statistic << " over " << cells << " cells";
}

}  // namespace noisewire
