#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// Reorders the bits of the code before it, so that a burst falls on many frames, or on scattered bits of one.
CodeEntry interleave_entry();

}  // namespace noisewire
