#pragma once

#include "common/app/command_line.h"

namespace noisewire {

/// `noisewire-receiver`.
Command receiver_command();

}  // namespace noisewire
