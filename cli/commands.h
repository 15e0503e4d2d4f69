#pragma once

#include "common/app/command_line.h"

namespace noisewire {

// The subcommands of `noisewire`, each in the file or folder of its name.

Command run_command();
Command send_command();
Command report_command();
Command theory_command();
Command entropy_command();
Command explain_command();
Command fit_command();
Command advise_command();
Command encode_command();
Command corrupt_command();
Command decode_command();
Command list_command();

}  // namespace noisewire
