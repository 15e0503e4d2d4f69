#include "common/app/user_commands.h"

namespace noisewire {

Option command_option(const std::string& role) {
  return {role + "-command", "CMD",
          "Your own " + role + ": a program that reads and writes a pipe (docs/extending.md)"};
}

Option command_timeout_option() {
  return {"command-timeout", "SECONDS", "How long such a program may take to answer (default: 20)"};
}

std::optional<UserCommand> user_command(const Arguments& arguments, const std::string& role) {
  const auto patience = arguments.duration("command-timeout").value_or(std::chrono::seconds(20));
  const auto line = arguments.text(role + "-command");
  return line ? std::optional(UserCommand{*line, patience}) : std::nullopt;
}

}  // namespace noisewire
