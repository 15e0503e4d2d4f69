#pragma once

#include <vector>

#include "common/codes/polar/design.h"
#include "common/codes/shape.h"

namespace noisewire::polar {

/// Marks the inputs of the polar transform that are to carry the data and their CRC: the most reliable. Setting a bit
/// in the number of a marked input gives another marked input, as systematic encoding requires.
std::vector<bool> choose_free_inputs(const Shape& shape, std::size_t crc_bits, const Design& design);

}  // namespace noisewire::polar
