#pragma once

#include "common/noise/catalogue.h"

namespace noisewire {

/// The Z channel, in which a 1 may turn into 0 and a 0 always arrives. A 1 that arrives has the LLR `-Llrs::kMax`.
ChannelEntry z_entry();

}  // namespace noisewire
