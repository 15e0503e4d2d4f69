#pragma once

#include "common/app/command_line.h"

namespace noisewire {

/// `noisewire-channel`.
Option record_option();

Command channel_command();

}  // namespace noisewire
