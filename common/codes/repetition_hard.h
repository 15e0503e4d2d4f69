#pragma once

#include "common/bits/slicer.h"
#include "common/codes/code.h"

namespace noisewire {

void repeat_bits(ConstBits info, std::size_t copies, Bits coded, Slicer& slicer);

/// A tie is flagged, and settled by leaving out the last copy.
void take_majorities(ConstBits received, std::size_t copies, Decoded& out, Slicer& slicer);

}  // namespace noisewire
