#pragma once

#include "common/codes/code.h"

namespace noisewire {

/// The exact rates of a short code on the Z channel, where they depend on the codeword. Its decoder is tried on every
/// word that can arrive, so this holds however it settles ties. There are none for frames of more than 16 bits.
ExactRates enumerated_drop_rates(const Code& code, const ChannelModel& channel);

}  // namespace noisewire
