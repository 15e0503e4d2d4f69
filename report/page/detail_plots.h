#pragma once

#include <optional>
#include <vector>

#include "report/page/chart.h"
#include "report/results.h"

namespace noisewire {

/// Flips per stretch of bits against the binomial law, for the first few channels. Of a sweep, for its middle.
std::vector<Chart> flip_plots(const Results& results);

/// BER after each iteration. Nothing unless a decoder iterated and had errors to remove.
std::optional<Chart> iteration_plot(const Results& results);

}  // namespace noisewire
