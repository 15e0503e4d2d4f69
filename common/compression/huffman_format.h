#pragma once

#include "common/compression/pieces.h"

namespace noisewire {

/// Long enough to come within 0.1% of the optimal code for any counts of bytes.
inline constexpr std::size_t kMaxCodewordBits = 24;
/// The decoder looks this far ahead in one step; a longer codeword takes it many times as long.
inline constexpr std::size_t kLookupBits = 12;

inline constexpr PieceFormat kHuffmanPieces = {.plain_bytes = 2048, .max_packed_bytes = 2048 * kMaxCodewordBits / 8};

}  // namespace noisewire
