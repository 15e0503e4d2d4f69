#pragma once

#include "common/app/command_line.h"

namespace noisewire {

/// `noisewire-channel`.
Command channel_command();

}  // namespace noisewire
