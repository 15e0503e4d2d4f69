#pragma once

#include "report/page/chart.h"
#include "report/results.h"

namespace noisewire {

/// Codes on the plane of rate against BER, with the region that no code reaches. Of a sweep over the noise, it shows
/// the level at which the most codes made errors.
Chart rate_plane(const Results& results);

}  // namespace noisewire
