#pragma once

#include "common/app/command_line.h"

namespace noisewire {

/// `noisewire-sender`.
Command sender_command();

}  // namespace noisewire
