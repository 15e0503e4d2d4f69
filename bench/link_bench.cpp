#include <benchmark/benchmark.h>

#include "channel/channel_stage.h"
#include "common/measure/coordinator.h"
#include "common/net/messages.h"
#include "receiver/batch_decoder.h"
#include "receiver/scorer.h"
#include "sender/sender_stage.h"

namespace noisewire {
namespace {

/// A full batch of one point, as it reaches the receiver.
struct Arrived {
  Arrived(const char* code_spec, const char* channel_spec)
      : point(specify_point(code_spec, channel_spec)),
        code(point.make_code()),
        sender(point, *code, nullptr),
        channel(point.spec),
        batch(*sender.make({1000, point.plan.most_blocks()})),
        uses(batch.id.blocks * point.spec.shape.block_channel_bits()) {
    channel.damage(batch);
  }

  Observations seen() const { return {point.channel->output(), batch.payload.data(), uses}; }

  Point point;
  Made<Code> code;
  SenderStage sender;
  ChannelStage channel;
  Batch batch;
  std::size_t uses;
};

/// Items are channel uses. The copy into `wire` stands in for the one that the kernel makes.
void framing(benchmark::State& state, const char* channel) {
  const Arrived arrived("none", channel);
  std::vector<std::uint8_t> wire;
  Message received;
  while (state.KeepRunning()) {
    wire.clear();
    const Framed framed(to_message(arrived.batch));
    for (const auto part : framed.parts) wire.insert(wire.end(), part.begin(), part.end());
    parse_message(std::span(wire).subspan(kLengthBytes), received);
    benchmark::DoNotOptimize(BatchReader(arrived.point, BatchReader::kAfterChannel).read(received));
  }
  state.SetItemsProcessed(state.iterations() * arrived.uses);
}
BENCHMARK_CAPTURE(framing, bits, "bsc:0.01");
BENCHMARK_CAPTURE(framing, samples, "awgn:4");

/// Items are information bits, whose drawing again is included.
void score(benchmark::State& state, const char* code, const char* channel) {
  const Arrived arrived(code, channel);
  BatchDecoder decoder(arrived.point, *arrived.code);
  const Decoded decoded = decoder.decode(arrived.seen());
  Scorer scorer(arrived.point);
  while (state.KeepRunning()) benchmark::DoNotOptimize(scorer.score(arrived.batch, decoded));
  state.SetItemsProcessed(state.iterations() * decoded.info.size);
}
BENCHMARK_CAPTURE(score, none, "none", "bsc:0.01");
BENCHMARK_CAPTURE(score, hamming7, "hamming:7", "bsc:0.01");
BENCHMARK_CAPTURE(score, hamming15, "hamming:15", "bsc:0.01");
BENCHMARK_CAPTURE(score, hamming127, "hamming:127", "bsc:0.001");
BENCHMARK_CAPTURE(score, hamming127_noisy, "hamming:127", "bsc:0.01");
BENCHMARK_CAPTURE(score, turbo, "turbo", "awgn:0.7");

/// All that it does for one batch: deals its number out, and takes its tally in.
void coordinator(benchmark::State& state) {
  const Arrived arrived("hamming:7", "bsc:0.01");
  BatchDecoder decoder(arrived.point, *arrived.code);
  proto::Envelope reply;
  to_wire(Scorer(arrived.point).score(arrived.batch, decoder.decode(arrived.seen())), *reply.mutable_tally());
  const std::string letter = reply.SerializeAsString();
  Coordinator coordinator(arrived.point, {}, {}, 1);
  while (state.KeepRunning()) {
    const BatchId id = coordinator.claim().value();
    benchmark::DoNotOptimize(to_message({.id = id}).envelope.SerializeAsString());
    proto::Envelope received;
    benchmark::DoNotOptimize(received.ParseFromString(letter));
    coordinator.deliver(id.number, from_wire(received.tally()));
  }
}
BENCHMARK(coordinator);

}  // namespace
}  // namespace noisewire
