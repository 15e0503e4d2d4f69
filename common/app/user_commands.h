#pragma once

#include "common/app/arguments.h"
#include "common/foreign/coprocess.h"

namespace noisewire {

// Commands come from the command line alone, so no experiment file may have these options.

/// `--ROLE-command`, where the role is "encoder" or "decoder".
Option command_option(const std::string& role);
Option command_timeout_option();

std::optional<UserCommand> user_command(const Arguments& arguments, const std::string& role);

}  // namespace noisewire
