#pragma once

#include <string_view>
#include <vector>

#include "common/bits/bits.h"

namespace noisewire {

/// One bit per element: what the reference versions work on.
using PlainBits = std::vector<std::uint8_t>;

PlainBits random_bits(std::size_t count, std::uint64_t seed, double share_of_ones = 0.5);
/// From text such as "1000101".
PlainBits bits_of(std::string_view digits);
PlainBits unpack(ConstBits bits);
/// Packs into `buffer`, and fills what lies past the end with ones, which a kernel must ignore.
Bits pack(const PlainBits& plain, BitBuffer& buffer);

}  // namespace noisewire
