#include <spdlog/spdlog.h>

#include "channel/noisy_stream.h"
#include "cli/commands.h"
#include "cli/pipes/observation_stream.h"
#include "cli/pipes/pipe_options.h"
#include "cli/pipes/streams.h"
#include "cli/pipes/text_frames.h"
#include "common/app/program.h"
#include "common/bits/bit_ops.h"
#include "common/codes/catalogue.h"
#include "common/support/output_file.h"

namespace noisewire {
namespace {

constexpr std::size_t kOutputBytes = 1 << 19;

void corrupt_bytes(const ChannelModel& channel, NoisyStream& stream) {
  Buffer<std::uint8_t> input, output;
  const auto room = input.take(kOutputBytes / Observations::bytes_needed(channel.output(), 8));
  // A physical model's noise depends on the bits before, so for one seed to give one result the cuts must be fixed.
  const auto read = channel.basis() == Basis::kMeasured ? read_fully : read_available;
  for (auto bytes = read(room); !bytes.empty(); bytes = read(room)) {
    reverse_each_byte(bytes);
    write_output(to_stream(stream.pass({bytes.data(), 8 * bytes.size()}), output));
  }
}

void corrupt_text(const ChannelModel& channel, NoisyStream& stream) {
  require_text_form(channel);
  BitBuffer sent;
  read_text_frames({}, [&](const TextFrames& frames) {
    print_result(observation_lines(channel, stream.pass(bits_marked(frames.bits, '1', sent)), frames.lengths));
  });
}

int corrupt(const Arguments& arguments) {
  const auto code = arguments.text("code");
  const Made<ChannelModel> channel = make_channel(
      arguments.required("channel"), code ? std::optional(make_code(*code, nullptr)->shape().rate()) : std::nullopt);
  NoisyStream stream(*channel, Key(given_or_fresh_seed(arguments)));
  (arguments.has("text") ? corrupt_text : corrupt_bytes)(*channel, stream);
  spdlog::info("{} raw errors in {} bits", stream.errors(), stream.uses());
  return kDone;
}

}  // namespace

Command corrupt_command() {
  return {.name = "noisewire corrupt",
          .summary = "Sends standard input through a channel to standard output.",
          .example = "echo 'A noisy line' | noisewire corrupt --channel bsc:0.02",
          .options = {{"channel", "SPEC", "The channel, as `noisewire list` shows them"},
                      {"code", "SPEC", "The code in use, whose rate ebn0 needs"},
                      {"seed", "N", "The same seed gives the same noise (default: a fresh one)"},
                      text_option()},
          .run = corrupt};
}

}  // namespace noisewire
