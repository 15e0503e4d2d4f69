#pragma once

#include <cstdint>

namespace noisewire {

/// Bounds on log2 of the number of messages that a code can carry at a given mean frame error rate.
struct CountingBounds {
  double converse_bits = 0;    ///< No code with distinct codewords carries more.
  double achievable_bits = 0;  ///< Some code carries this many.
};

/// The meta-converse and the random-coding union bound, for `flip` from 0 to 1/2.
CountingBounds bsc_bounds(double flip, std::uint64_t length, double fer);

/// The converse that counts the words left by erasures, and the dependence-testing bound.
CountingBounds bec_bounds(double erasure, std::uint64_t length, double fer);

}  // namespace noisewire
