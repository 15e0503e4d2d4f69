#pragma once

#include <optional>

#include "report/page/curve_plots.h"

namespace noisewire {

/// Each code's rate against the noise at which it meets the target, with capacity and the finite-length limit.
/// Nothing unless several curves on one channel cross the target.
std::optional<Chart> survival_plot(const Results& results, const Sweep& sweep);

}  // namespace noisewire
