#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// Hamming codes, of minimum distance 3, and their extensions by a parity bit, of minimum distance 4.
CodeEntry hamming_entry();

}  // namespace noisewire
