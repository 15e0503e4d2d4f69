#include "sender/sender_command.h"

#include "common/app/program.h"
#include "common/noise/catalogue.h"
#include "sender/options.h"
#include "sender/run_experiment.h"
#include "sender/tcp_link.h"

namespace noisewire {
namespace {

int run_sender(Arguments arguments) {
  const Address channel = parse_address(arguments.required("to"));
  const auto patience = patience_of(arguments);
  std::unique_ptr<Link> link;
  const auto connected = [&]() -> Link& { return *(link ? link : link = connect_link(channel, patience)); };

  if (!arguments.has("channel")) {
    // All else can be checked before waiting for the channel to say what it is.
    if (!arguments.has("sweep")) {
      Arguments on_any_channel = arguments;
      on_any_channel.set("channel", {"bsc:0"});
      on_any_channel.erase("assume");
      const Experiment checked(on_any_channel);
    }
    const std::string own = connected().own_channel();
    if (own.empty()) throw BadInput("no channel is named; give --channel here or to noisewire-channel");
    // The spec comes from a peer, so it may name only files that came with it.
    const Attachments files = connected().own_attachments();
    make_channel(own, 1.0, files);
    files.stand_in_for_disk();
    arguments.set("channel", {own});
  }
  return run_experiment(Experiment(arguments), connected);
}

}  // namespace

Command sender_command() {
  return {.name = "noisewire-sender",
          .summary = "Encodes a file or random data, sends it to a channel and reports what the receiver made of it.",
          .example = "noisewire-sender --to localhost:9001 --code hamming:7 --bits 1e8",
          .options = join_options({client_options("channel"), experiment_options(), {quiet_option()}}),
          .run = run_sender};
}

}  // namespace noisewire
