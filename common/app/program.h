#pragma once

#include <exception>

#include "common/app/command_line.h"

namespace noisewire {

enum ExitStatus { kDone = 0, kFailed = 1, kBadInput = 2, kDamaged = 3, kUntrustworthy = 4 };

constexpr int exit_status_of_signal(int signal) { return 128 + signal; }
int exit_status_of(const std::exception& error);

/// `--quiet`, which `run_program` acts on.
Option quiet_option();

/// All of a `main`: sends logs to stderr, parses `words` and runs the command. An exception becomes one line and an
/// exit status.
int run_program(const Command& command, std::span<char* const> words);

}  // namespace noisewire
