#include "cli/run_arguments.h"

#include "channel/channel_server.h"
#include "cli/experiment_file.h"
#include "cli/local_link.h"
#include "common/app/command_line.h"
#include "sender/options.h"

namespace noisewire {

Option experiment_file_option() {
  return {"experiment", "FILE", "A TOML file of these options, which those given here override", Option::kPositional};
}

Arguments with_experiment_file(const Arguments& given) {
  if (!given.has("experiment")) return given;
  Arguments arguments = read_experiment_file(
      *given.text("experiment"),
      join_options({experiment_options(), {in_process_option(), output_option(), record_option()}}));
  // Choosing one of a pair of alternatives overrides the other too.
  for (const auto& [one, other] : {std::pair{"json", "csv"}, {"target-ber", "target-fer"}}) {
    if (given.has(one)) arguments.erase(other);
    if (given.has(other)) arguments.erase(one);
  }
  arguments.override_with(given);
  return arguments;
}

}  // namespace noisewire
