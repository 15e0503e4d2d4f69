#pragma once

#include <cstdint>
#include <span>

#include "common/noise/capacity.h"  // For binary_entropy.

namespace noisewire {

/// The least bit error rate that any code of this rate can reach: 0 at or below capacity.
double ber_floor(double rate, double capacity);

/// Bits per symbol of the distribution that the counts are proportional to; 0 if all are zero.
double entropy_of(std::span<const std::uint64_t> counts);

}  // namespace noisewire
