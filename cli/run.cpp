#include "channel/channel_server.h"
#include "cli/commands.h"
#include "cli/local_link.h"
#include "cli/run_arguments.h"
#include "common/app/user_commands.h"
#include "sender/options.h"

namespace noisewire {

Command run_command() {
  return {.name = "noisewire run",
          .summary = "Measures codes on channels, with random data.",
          .example = "noisewire run --code hamming:7 --code repetition:3 --channel bsc --sweep p=0.001:log5:0.1",
          .options = join_options({{experiment_file_option()},
                                   link_options(),
                                   measuring_options(),
                                   {record_option(), in_process_option(), command_option("decoder"),
                                    command_option("encoder"), command_timeout_option()}}),
          .run = [](const Arguments& given) { return run_locally(with_experiment_file(given)); }};
}

}  // namespace noisewire
