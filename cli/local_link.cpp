#include "cli/local_link.h"

#include <filesystem>

#include "channel/channel_server.h"
#include "cli/in_process_link.h"
#include "cli/launcher.h"
#include "common/support/descriptor.h"
#include "sender/options.h"
#include "sender/run_experiment.h"
#include "sender/saved_run.h"

namespace noisewire {
namespace {

/// Refuses what the sender would, before any process starts. It does not open the file, which may be a pipe.
void check_inputs(const Experiment& experiment) {
  if (experiment.save) const SavedRun saved(experiment);
  if (!experiment.file || *experiment.file == "-") return;
  if (access(experiment.file->c_str(), R_OK) != 0) throw BadInput("cannot read {}: {}", *experiment.file, last_error());
  if (std::filesystem::is_directory(*experiment.file)) throw BadInput("{} is a folder; send a file", *experiment.file);
}

}  // namespace

Option in_process_option() {
  return {"in-process", "", "Run all three roles in this process; the counts are the same"};
}

Option output_option() { return {"output", "FILE", "Where to put what arrives; with several codes, the last one's"}; }

int run_locally(const Arguments& arguments) {
  const Experiment experiment(arguments);
  check_inputs(experiment);
  if (arguments.has("in-process")) {
    const std::unique_ptr<Link> link = make_in_process_link(arguments.text("output"), arguments.text("record"));
    return run_experiment(experiment, [&]() -> Link& { return *link; });
  }
  const Option threads{"threads", "N"};
  return launch({.sender = arguments.words(experiment_options()),
                 .channel = arguments.words({threads, record_option()}),
                 .receiver = arguments.words({threads, output_option()})});
}

}  // namespace noisewire
