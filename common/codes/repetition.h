#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// Sends each bit n times in a row: rate 1/n, minimum distance n.
CodeEntry repetition_entry();

}  // namespace noisewire
