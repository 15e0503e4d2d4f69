#pragma once

#include "common/noise/catalogue.h"

namespace noisewire {

/// The Gilbert-Elliott channel, whose flips follow a hidden chain of two states. At least one of the chances of
/// changing state must be above 0.
std::shared_ptr<const ChannelModel> make_gilbert(const ErrorChain& flips);

ChannelEntry gilbert_entry();
ChannelEntry burst_entry();

}  // namespace noisewire
