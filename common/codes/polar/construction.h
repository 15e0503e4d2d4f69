#pragma once

#include <vector>

#include "common/codes/polar/design.h"

namespace noisewire::polar {

/// Marks the `count` most reliable of the `n` inputs of the polar transform. `rate` turns an Eb/N0 into a noise level.
/// Setting a bit in the number of a marked input gives another marked input, as systematic encoding requires.
std::vector<bool> choose_free_inputs(std::size_t n, std::size_t count, const Design& design, double rate);

}  // namespace noisewire::polar
