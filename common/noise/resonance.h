#pragma once

#include "common/noise/catalogue.h"

namespace noisewire {

/// A particle in a double well, tilted by each bit in turn. What it does depends on the bits before, and a call to
/// `transmit` knows only its own: unlike other channels' noise, this depends on where a stream is cut.
ChannelEntry resonance_entry();

}  // namespace noisewire
