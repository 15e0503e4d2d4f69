#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// Sends each bit as it is.
CodeEntry none_entry();

}  // namespace noisewire
