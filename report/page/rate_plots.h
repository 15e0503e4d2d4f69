#pragma once

#include <optional>

#include "report/page/curve_plots.h"

namespace noisewire {

/// Codes on the plane of rate against BER, with the region that no code reaches. Of a sweep over the noise, it shows
/// the level at which the most codes made errors.
Chart rate_plane(const Results& results);

/// Each code's rate against the noise at which it meets the target, with capacity and the finite-length limit.
/// Nothing unless several curves on one channel cross the target.
std::optional<Chart> survival_plot(const Results& results, const Sweep& sweep);

}  // namespace noisewire
