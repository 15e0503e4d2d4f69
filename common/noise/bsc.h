#pragma once

#include "common/noise/catalogue.h"

namespace noisewire {

/// The binary symmetric channel: each bit is flipped on its own with chance `flip`.
std::shared_ptr<const ChannelModel> make_bsc(double flip);

ChannelEntry bsc_entry();

}  // namespace noisewire
