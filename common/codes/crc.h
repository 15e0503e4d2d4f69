#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// Follows the data with a cyclic redundancy check, and flags a frame that fails it. It corrects nothing.
CodeEntry crc_entry();

}  // namespace noisewire
