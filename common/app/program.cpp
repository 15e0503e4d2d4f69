#include "common/app/program.h"

#include <fcntl.h>
#include <malloc.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>

#include "common/support/cause.h"
#include "common/support/errors.h"
#include "common/support/interrupt.h"
#include "common/support/text.h"

namespace noisewire {
namespace {

/// If a standard stream is closed, the next socket would take its number and get what is printed. Opened for reading,
/// these stand-ins make printing fail instead.
void occupy_standard_streams() {
  int opened = 0;
  do {
    opened = open("/dev/null", O_RDONLY);
  } while (opened >= 0 && opened <= STDERR_FILENO);
  close(opened);
}

}  // namespace

int exit_status_of(const std::exception& error) {
  if (interrupt_signal() != 0) return exit_status_of_signal(interrupt_signal());
  return dynamic_cast<const BadInput*>(&error) != nullptr ? kBadInput : kFailed;
}

Option quiet_option() { return {"quiet", "", "Print no report, and log only what ends the program"}; }

int run_program(const Command& command, std::span<char* const> words) {
  occupy_standard_streams();
  // Each arena reserves 64 MiB of addresses, so with one a thread, a dozen threads would pass a ulimit -v of 1 GB.
  mallopt(M_ARENA_MAX, 4);
  // Writing to a closed pipe or past a size limit is then an error with a cause, not a silent death.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  spdlog::set_default_logger(spdlog::stderr_color_mt(command.name.substr(0, command.name.find(' '))));
  spdlog::set_pattern("%n: %^%v%$");
  try {
    const std::optional<Arguments> arguments = parse_command_line(command, words);
    if (arguments && arguments->has("quiet")) spdlog::set_level(spdlog::level::critical);
    return arguments ? command.run(*arguments) : kDone;
  } catch (const std::exception& error) {
    spdlog::critical("{}", printable(interrupt_signal() != 0 ? "interrupted" : cause_of(error)));
    return exit_status_of(error);
  }
}

}  // namespace noisewire
