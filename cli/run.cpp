#include "channel/channel_server.h"
#include "cli/commands.h"
#include "cli/experiment_file.h"
#include "cli/local_link.h"
#include "sender/options.h"

namespace noisewire {
namespace {

int run(const Arguments& given) {
  if (!given.has("experiment")) return run_locally(given);
  Arguments arguments = read_experiment_file(
      *given.text("experiment"),
      join_options({experiment_options(), {in_process_option(), output_option(), record_option()}}));
  // Choosing one of a pair of alternatives overrides the other too.
  for (const auto& [one, other] : {std::pair{"json", "csv"}, {"target-ber", "target-fer"}}) {
    if (given.has(one)) arguments.erase(other);
    if (given.has(other)) arguments.erase(one);
  }
  arguments.override_with(given);
  return run_locally(arguments);
}

}  // namespace

Command run_command() {
  const Option experiment{"experiment", "FILE", "A TOML file of these options, which those given here override",
                          Option::kPositional};
  return {.name = "noisewire run",
          .summary = "Measures codes on channels, with random data.",
          .example = "noisewire run --code hamming:7 --code repetition:3 --channel bsc --sweep p=0.001:log5:0.1",
          .options =
              join_options({{experiment}, link_options(), measuring_options(), {record_option(), in_process_option()}}),
          .run = run};
}

}  // namespace noisewire
