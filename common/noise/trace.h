#pragma once

#include "common/noise/catalogue.h"

namespace noisewire {

/// Replays the marks of a file. Its receiver and its theory know only a model fitted to them.
ChannelEntry trace_entry();

}  // namespace noisewire
