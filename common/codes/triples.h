#pragma once

#include "common/bits/bits.h"

// Three copies is the repetition code in most use, and a byte of data fills three whole bytes, so it needs no slicing.

namespace noisewire {

void triple_bits(ConstBits info, Bits coded);
void vote_on_triples(ConstBits received, Bits info);

}  // namespace noisewire
