#pragma once

#include "common/bits/slicer.h"
#include "common/codes/code.h"
#include "common/codes/hamming_layout.h"

// Both decoders flip the bit that the syndrome labels. In an extended code a syndrome with even parity means two flips
// or more: that frame is flagged and left as it came.

namespace noisewire {

/// Up to this m, 64 frames at a time.
inline constexpr std::size_t kMaxShortHammingChecks = 9;
void encode_short_hamming(HammingLayout layout, ConstBits info, Bits coded, Slicer& slicer);
void decode_short_hamming(HammingLayout layout, ConstBits received, Decoded& out, Slicer& slicer);

/// Above it, 64 bits of one frame at a time.
void encode_long_hamming(HammingLayout layout, ConstBits info, Bits coded);
void decode_long_hamming(HammingLayout layout, ConstBits received, Decoded& out);

}  // namespace noisewire
