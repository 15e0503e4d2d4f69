#pragma once

#include <algorithm>
#include <bit>

#include "common/bits/bits.h"

namespace noisewire {

/// The 64 bits from `at` on.
inline std::uint64_t word_from(ConstBits bits, std::size_t at) { return bits.from(at) | bits.from(at + 8) << 8; }

/// Calls `visit` with the place of each bit that is set, from the lowest up.
template <typename Visit>
void for_each_one(std::uint64_t word, Visit visit) {
  for (; word != 0; word &= word - 1) visit(std::countr_zero(word));
}

template <typename Visit>
void for_each_one(ConstBits bits, Visit visit) {
  for (std::size_t first = 0; first < bits.size; first += kMaxFieldBits) {
    const std::uint64_t field = bits.from(first) & low_bits(std::min(kMaxFieldBits, bits.size - first));
    for_each_one(field, [&](std::size_t at) { visit(first + at); });
  }
}

}  // namespace noisewire
