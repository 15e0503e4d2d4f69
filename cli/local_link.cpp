#include "cli/local_link.h"

#include "channel/channel_server.h"
#include "cli/in_process_link.h"
#include "cli/launcher.h"
#include "common/app/command_line.h"
#include "common/app/user_commands.h"
#include "common/foreign/commanded_code.h"
#include "sender/external_points.h"
#include "sender/link_runner.h"
#include "sender/options.h"
#include "sender/run_experiment.h"

namespace noisewire {

Option in_process_option() {
  return {"in-process", "", "Run all three roles in this process; the counts are the same"};
}

Option output_option() { return {"output", "FILE", "Where to put what arrives; with several codes, the last one's"}; }

int run_locally(Arguments arguments) {
  const std::optional<UserCommand> decoder = user_command(arguments, "decoder");
  add_external_points(arguments, decoder ? name_for_command(decoder->line) : "");
  const Experiment experiment(arguments);
  check_inputs(experiment);
  if (arguments.has("in-process")) {
    LinkRunner runner(make_in_process_link({arguments.text("output"), decoder}, arguments.text("record")),
                      experiment.threads);
    return run_experiment(experiment, runner);
  }
  const Option threads{"threads", "N"}, timeout = command_timeout_option();
  return launch({.sender = arguments.words(join_options(
                     {experiment_options(), {command_option("encoder"), command_option("decoder"), timeout}})),
                 .channel = arguments.words({threads, record_option()}),
                 .receiver = arguments.words({threads, output_option(), command_option("decoder"), timeout})});
}

}  // namespace noisewire
