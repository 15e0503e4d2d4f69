#include <algorithm>

#include "cli/commands.h"
#include "common/app/program.h"
#include "common/spec/nearest.h"
#include "common/support/errors.h"
#include "report/text_layout.h"

namespace noisewire {
namespace {

std::string word_for(const Command& command) { return command.name.substr(command.name.find(' ') + 1); }

/// `noisewire` with no subcommand that it knows.
Command top_command(const std::vector<Command>& commands) {
  std::vector<std::string> names;
  std::vector<std::pair<std::string, std::string>> rows;
  for (const Command& command : commands) {
    names.push_back(word_for(command));
    rows.emplace_back("  " + names.back(), command.summary);
  }
  return {.name = "noisewire",
          .summary = "A noisy-channel simulator. Each command has its own --help.\n\n" + list_rows(rows),
          .example = commands[0].example,
          .options = {{"command", "COMMAND", "One of the above", Option::kPositional}},
          .run = [names](const Arguments& arguments) -> int {
            const std::string typed = arguments.text("command").value_or("");
            if (typed.empty()) throw BadInput("a command is needed; {}, or try --help", suggest(typed, names));
            throw BadInput("there is no command '{}'; {}", typed, suggest(typed, names));
          }};
}

}  // namespace
}  // namespace noisewire

int main(int argc, char** argv) {
  using namespace noisewire;
  const std::vector<Command> commands = {run_command(),     send_command(),    report_command(), theory_command(),
                                         entropy_command(), explain_command(), fit_command(),    advise_command(),
                                         encode_command(),  corrupt_command(), decode_command(), list_command()};
  const std::span<char* const> words(argv + 1, argv + argc);
  const auto command = std::ranges::find(commands, words.empty() ? "" : words[0], word_for);
  if (command != commands.end()) return run_program(*command, words.subspan(1));
  return run_program(top_command(commands), words.first(words.empty() ? 0 : 1));
}
