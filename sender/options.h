#pragma once

#include "common/app/arguments.h"

namespace noisewire {

/// What measuring codes and sending a file have in common.
std::vector<Option> link_options();
/// Limits, saving and the rest of measuring codes on random data.
std::vector<Option> measuring_options();
/// How a file is sent, apart from its name.
std::vector<Option> sending_options();
/// All of these, and `--file`.
std::vector<Option> experiment_options();

}  // namespace noisewire
