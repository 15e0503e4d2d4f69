#pragma once

#include "common/measure/point.h"
#include "common/measure/tally.h"

namespace noisewire {

struct Interval {
  double low = 0, high = 1;
};

/// What is known beforehand of how errors clump. A short run cannot show it: it may have missed the large clumps.
struct Clumping {
  bool independent = false;
  double size = 1;               ///< The errors that one bad frame or one long burst may bring.
  std::optional<double> bursts;  ///< How many the run should have met, on a channel that has them.
};

/// For errors counted in units of `unit_bits` information bits (1, k or a packet) over `channel_bits` uses.
Clumping expected_clumping(const Point& point, std::uint64_t unit_bits, std::uint64_t channel_bits);

/// The true rate lies outside with chance `miss` at most: Clopper and Pearson's interval, on an effective sample size.
Interval error_interval(const ErrorCount& count, const Clumping& clumping, double miss);

/// The same for a sum of weighted errors, given in units of the largest: Fay and Feuer's gamma interval.
Interval weighted_interval(double sum, double sum_of_squares, double miss);

}  // namespace noisewire
