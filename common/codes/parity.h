#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// Follows k bits with one that makes the count of ones even: minimum distance 2.
CodeEntry parity_entry();

}  // namespace noisewire
