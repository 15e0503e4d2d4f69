#pragma once

#include "common/app/arguments.h"

namespace noisewire {

Option in_process_option();
Option output_option();

/// Runs an experiment on this machine, in three processes or in this one, and returns its exit status.
int run_locally(Arguments arguments);

}  // namespace noisewire
