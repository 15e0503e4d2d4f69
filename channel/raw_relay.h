#pragma once

#include "common/app/arguments.h"

namespace noisewire {

/// `--raw`, and the options that go only with it.
std::vector<Option> raw_options();

/// Relays any program's TCP connections through noise, and returns the exit status.
int run_raw_relay(const Arguments& arguments);

}  // namespace noisewire
