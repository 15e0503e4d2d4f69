#pragma once

#include "common/app/arguments.h"

namespace noisewire {

Option experiment_file_option();

/// The options of the experiment file, if one is given, overridden by those on the command line.
Arguments with_experiment_file(const Arguments& given);

}  // namespace noisewire
