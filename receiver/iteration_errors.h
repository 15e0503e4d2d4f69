#pragma once

#include "common/codes/code.h"
#include "common/measure/tally.h"

namespace noisewire {

/// Decodes `seen` once more, a step at a time, and counts the wrong bits after each. The decoder never sees `truth`.
/// Empty if the code cannot be stepped.
Detail errors_by_iteration(const Code& code, const ChannelModel& model, Observations seen, ConstBits truth);

}  // namespace noisewire
