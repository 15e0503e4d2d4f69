#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// Reorders the symbols of the code before it, so that a burst falls on many frames, or on scattered parts of one.
CodeEntry interleave_entry();

}  // namespace noisewire
