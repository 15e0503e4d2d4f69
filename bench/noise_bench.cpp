#include <benchmark/benchmark.h>

#include "common/noise/catalogue.h"
#include "common/random/generator.h"

namespace noisewire {
namespace {

constexpr std::size_t kFrameBits = 64, kUses = std::size_t{1} << 20;

/// A batch of random bits that has passed through a channel.
struct NoisyBatch {
  explicit NoisyBatch(const char* spec) : channel(make_channel(spec, 1)) {
    Generator(Key(1)).fill(sent.bytes());
    channel->make_noise()->transmit(Key(2), 0, sent, seen);
  }

  Made<ChannelModel> channel;
  BitBuffer sent_buffer;
  Buffer<std::uint8_t> seen_buffer;
  Bits sent = sent_buffer.take(kUses);
  Observations seen{channel->output(), seen_buffer.take(Observations::bytes_needed(channel->output(), kUses)).data(),
                    kUses};
};

template <typename Step>
void repeat(benchmark::State& state, Step step) {
  while (state.KeepRunning()) step();
  state.SetItemsProcessed(state.iterations() * kUses);
}

void noise(benchmark::State& state, const char* spec) {
  const NoisyBatch batch(spec);
  const auto source = batch.channel->make_noise();
  std::uint64_t number = 0;
  repeat(state, [&] { source->transmit(Key(3).child(number++), 0, batch.sent, batch.seen); });
}

void decide(benchmark::State& state, const char* spec) {
  const NoisyBatch batch(spec);
  BitBuffer decisions;
  repeat(state, [&] { batch.channel->decide(batch.seen, decisions.take(kUses)); });
}

void weigh(benchmark::State& state, const char* spec) {
  const NoisyBatch batch(spec);
  Buffer<std::int16_t> beliefs;
  repeat(state, [&] { batch.channel->weigh(batch.seen, beliefs.take(kUses)); });
}

void log_weights(benchmark::State& state, const char* spec) {
  const NoisyBatch batch(spec);
  const auto source = batch.channel->make_tilted_noise(0.5);
  std::vector<double> weights(kUses / kFrameBits);
  repeat(state, [&] { source->log_weights(batch.sent, batch.seen, kFrameBits, weights); });
}

void noise_tables(benchmark::State& state, const char* spec) {
  while (state.KeepRunning()) make_channel(spec, 1)->make_noise();
}

void capacity(benchmark::State& state, const char* spec) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(make_channel(spec, 1)->capacity());
}

bool add_cases(const std::string& name, void (*run)(benchmark::State&, const char*),
               std::initializer_list<const char*> specs) {
  for (const char* spec : specs) benchmark::RegisterBenchmark((name + "/" + spec).c_str(), run, spec);
  return true;
}

constexpr const char* kGilbert = "gilbert:p=0.01,r=0.1,good=0.001,bad=0.3";

[[maybe_unused]] const std::array kAdded = {
    add_cases("noise", noise,
              {"bsc:1e-9",
               "bsc:0.001",
               "bsc:0.01",
               "bsc:0.015",
               "bsc:0.03",
               "bsc:0.06",
               "bsc:0.1",
               "bsc:0.14",
               "bsc:0.3",
               "bsc:0.49",
               "bsc:0.5",
               kGilbert,
               "gilbert:p=0.1,r=0.1,good=0,bad=0.5",
               "gilbert:p=0.01,r=0.02,good=0.02,bad=0.5",
               "burst:ber=0.01,length=2",
               "burst:ber=0.01,length=20",
               "burst:ber=0.01,length=2000",
               "awgn:esn0=-20",
               "awgn:esn0=-4",
               "awgn:esn0=0",
               "awgn:esn0=4",
               "awgn:esn0=10",
               "awgn:esn0=30",
               "rayleigh:esn0=0",
               "bec:0.3",
               "z:0.15",
               "gilbert:p=0.01,r=0.1,good=0.001,bad=0.3,as=erasures",
               "resonance:0.07"}),
    add_cases("decide", decide, {"bsc:0.9", "awgn:4"}),
    add_cases("weigh", weigh, {"bsc:0.1", "awgn:4", "bec:0.3", "rayleigh:4"}),
    add_cases("log_weights", log_weights, {"bsc:0.1", "awgn:4"}),
    add_cases("noise_tables", noise_tables, {"bsc:0.01", kGilbert, "awgn:4"}),
    add_cases("capacity", capacity, {kGilbert, "awgn:4"}),
};

}  // namespace
}  // namespace noisewire
