#pragma once

#include <cstdint>
#include <span>

namespace noisewire {

/// In bits; 0 at either end.
double binary_entropy(double p);

/// The least bit error rate that any code of this rate can reach: 0 at or below capacity.
double ber_floor(double rate, double capacity);

/// Bits per symbol of the distribution that the counts are proportional to; 0 if all are zero.
double entropy_of(std::span<const std::uint64_t> counts);

}  // namespace noisewire
