#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// Arıkan's polar code in systematic form, built for the channel in use, with an optional CRC and list decoding.
CodeEntry polar_entry();

}  // namespace noisewire
