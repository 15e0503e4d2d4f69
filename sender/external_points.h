#pragma once

#include "common/app/arguments.h"

namespace noisewire {

/// Has each `--code` decoded by the receiver's command, which `decoder_name` names, and then for comparison by its own
/// decoder. Codes that say `+external` already are left as they are. `decoder_name` is empty if there is no command.
/// Throws BadInput if a code lacks a command that it needs.
void add_external_points(Arguments& arguments, const std::string& decoder_name);

}  // namespace noisewire
