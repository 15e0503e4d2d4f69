#include "channel/channel_server.h"
#include "cli/commands.h"
#include "cli/local_link.h"
#include "common/support/errors.h"
#include "sender/options.h"

namespace noisewire {

Command send_command() {
  const Option file{"file", "FILE", "What to send, or - for standard input", Option::kPositional};
  return {
      .name = "noisewire send",
      .summary = "Compresses a file, protects it with a code and sends it through a channel.",
      .example = "seq 10000 > sent.txt && noisewire send sent.txt --code turbo --channel bsc:0.08 --output arrived.txt",
      .options = join_options(
          {{file}, link_options(), sending_options(), {output_option(), record_option(), in_process_option()}}),
      .run = [](const Arguments& arguments) {
        if (!arguments.has("file")) throw BadInput("a file to send is needed; --help shows an example");
        return run_locally(arguments);
      }};
}

}  // namespace noisewire
