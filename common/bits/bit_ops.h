#pragma once

#include "common/bits/bits.h"

namespace noisewire {

std::uint64_t count_ones(ConstBits bits);

/// The ones in each run of `run_bits` bits. `counts` has an element per run; the last run may be short.
void count_ones_in_runs(ConstBits bits, std::size_t run_bits, std::span<std::uint32_t> counts);

/// out = a XOR b; returns the ones in it. `out` may be either input, and no byte past its end changes.
std::uint64_t xor_bits(ConstBits a, ConstBits b, Bits out);

/// The count of bits that are set in both.
std::uint64_t count_common_ones(ConstBits a, ConstBits b);

/// Copies `count` bits between any two offsets. Bits of `to` before `to_first` are kept.
void copy_bits(ConstBits from, std::size_t from_first, std::size_t count, Bits to, std::size_t to_first);

/// Converts between users' bytes, which are sent most significant bit first, and packed bits. Its own inverse.
void reverse_each_byte(std::span<std::uint8_t> bytes);

/// To and from one bit per element, as other people's code wants them. Any element other than 0 is a one.
void unpack_bits(ConstBits bits, std::span<std::uint8_t> plain);
void pack_bits(std::span<const std::uint8_t> plain, Bits bits);

/// Zeroes the unused bits of the last byte.
inline void clear_tail(Bits bits) {
  if (bits.size % 8 != 0) bits.data[bits.size / 8] &= low_bits(bits.size % 8);
}

}  // namespace noisewire
