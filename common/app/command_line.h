#pragma once

#include <functional>
#include <initializer_list>
#include <span>

#include "common/app/arguments.h"

namespace noisewire {

/// A program, or a subcommand of `noisewire`.
struct Command {
  std::string name;  ///< As typed: "noisewire run".
  std::string summary;
  std::string example;
  std::vector<Option> options;
  /// Returns the exit status.
  std::function<int(const Arguments&)> run;
};

std::vector<Option> join_options(std::initializer_list<std::vector<Option>> groups);

/// Nothing if `--help` or `--version` was asked for and has been printed. Throws BadInput.
std::optional<Arguments> parse_command_line(const Command& command, std::span<char* const> words);

/// The words as a shell needs them typed.
std::string shell_line(const std::vector<std::string>& words);

}  // namespace noisewire
