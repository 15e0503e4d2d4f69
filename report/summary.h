#pragma once

#include "report/results.h"

namespace noisewire {

/// Below this many effective errors, a few heavy weights decide the estimate, and its interval cannot be trusted.
inline constexpr double kLeastEffectiveErrors = 30;

/// Sets counts beside theory: rates, intervals, capacity, and whether they contradict one another.
PointResult summarize(const Measurement& measurement);

/// 4 if any point has a problem, 3 if the file that was kept is damaged, and otherwise 0.
int exit_status_of(const Results& results);

}  // namespace noisewire
