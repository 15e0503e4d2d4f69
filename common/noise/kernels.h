#pragma once

#include "common/bits/bits.h"

namespace noisewire {

/// out = sent XOR flips; returns the ones in `flips`. `out` may be `sent`, and no byte past its end changes.
std::uint64_t apply_flips(ConstBits sent, ConstBits flips, Bits out);

/// Clears the bits of `bits` that are 0 in `mask`. No byte past its end changes.
void keep_where(ConstBits mask, Bits bits);

// The kernels below may overwrite the slack after `out`.

/// `for_zero` for each 0, and `for_one` for each 1.
void weigh_bits(ConstBits bits, std::int16_t for_zero, std::int16_t for_one, std::int16_t* out);

/// `for_zero` for each 0, its negative for each 1, and 0 for each bit that is erased.
void weigh_erasable_bits(ConstBits bits, ConstBits erased, std::int16_t for_zero, std::int16_t* out);

/// 2v + 1 for each sample v.
void weigh_samples(std::span<const std::int8_t> samples, std::int16_t* out);

/// A 1 for each negative sample.
void pack_signs(std::span<const std::int8_t> samples, Bits out);

/// Copies samples, mirroring v to -1 - v wherever `bits` has a 1. Returns how many were negative beforehand.
std::uint64_t mirror_samples(const std::int8_t* samples, ConstBits bits, std::int8_t* out);

}  // namespace noisewire
