#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// Two recursive 8-state encoders, the second of which takes the data in a permuted order: LTE's code, at any length.
CodeEntry turbo_entry();

}  // namespace noisewire
