#include "sender/sender_command.h"

#include "common/app/program.h"
#include "common/app/user_commands.h"
#include "common/foreign/commanded_code.h"
#include "common/noise/catalogue.h"
#include "sender/external_points.h"
#include "sender/link_runner.h"
#include "sender/options.h"
#include "sender/run_experiment.h"
#include "sender/tcp_link.h"

namespace noisewire {
namespace {

/// Refuses what it can before waiting for a peer, who may yet supply the channel and a decoder.
void check_early(Arguments arguments) {
  if (!arguments.has("channel")) {
    arguments.set("channel", {"bsc:0"});
    for (const char* depends_on_channel : {"sweep", "assume"}) arguments.erase(depends_on_channel);
  }
  Experiment experiment(arguments);
  experiment.save.reset();
  check_inputs(experiment);
}

int run_sender(Arguments arguments) {
  const Address channel = parse_address(arguments.required("to"));
  check_early(arguments);
  std::unique_ptr<Link> link = connect_link(channel, patience_of(arguments));
  if (!arguments.has("channel")) {
    if (link->own_channel().empty()) throw BadInput("no channel is named; give --channel here or to noisewire-channel");
    // The spec comes from a peer, so it may name only files that came with it.
    const Attachments files = link->own_attachments();
    make_channel(link->own_channel(), 1.0, files);
    files.stand_in_for_disk();
    arguments.set("channel", {link->own_channel()});
  }
  if (const auto expected = arguments.text("decoder-command");
      expected && name_for_command(*expected) != link->own_decoder())
    throw BadInput("the receiver runs the decoder, and was not started with that --decoder-command");
  add_external_points(arguments, link->own_decoder());
  const Experiment experiment(arguments);
  LinkRunner runner(std::move(link), experiment.threads);
  return run_experiment(experiment, runner);
}

}  // namespace

Command sender_command() {
  return {.name = "noisewire-sender",
          .summary = "Encodes a file or random data, sends it to a channel and reports what the receiver made of it.",
          .example = "noisewire-sender --to localhost:9001 --code hamming:7 --bits 1e8",
          .options = join_options(
              {client_options("channel"),
               experiment_options(),
               {command_option("encoder"),
                {"decoder-command", "CMD", "What the receiver must have been started with; results then record it"},
                command_timeout_option(),
                quiet_option()}}),
          .run = run_sender};
}

}  // namespace noisewire
