#pragma once

#include "common/bits/bits.h"

namespace noisewire {

/// Packs a bit per value: whether it is negative, and whether it is zero.
void pack_signs(std::span<const std::int16_t> values, Bits negative, Bits zero);

}  // namespace noisewire
