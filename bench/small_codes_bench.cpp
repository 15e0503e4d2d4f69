#include <benchmark/benchmark.h>

#include "common/codes/catalogue.h"
#include "common/noise/catalogue.h"
#include "common/random/generator.h"

namespace noisewire {
namespace {

constexpr std::size_t kBatchBits = std::size_t{1} << 22;

/// One batch, encoded and sent.
struct Batch {
  Batch(const std::string& code_spec, const std::string& channel_spec)
      : channel(make_channel(channel_spec, std::nullopt)), code(make_code(code_spec, &*channel)) {
    const Shape shape = code->shape();
    const std::size_t frames = divide_up(kBatchBits, shape.block_channel_bits()) * shape.block_frames;
    info = info_space.take(frames * shape.k);
    coded = coded_space.take(frames * shape.n);
    flags = flag_space.take(frames);
    Generator(Key(1)).fill(info.bytes());
    code->make_encoder()->encode(info, coded);
    seen = {channel->output(), seen_space.take(Observations::bytes_needed(channel->output(), coded.size)).data(),
            coded.size};
    channel->make_noise()->transmit(Key(2), 0, coded, seen);
  }

  template <typename Work>
  void time(benchmark::State& state, Work work) const {
    while (state.KeepRunning()) work();
    state.counters["per_64_channel_bits"] = {
        coded.size / 64.0, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
  }

  Made<ChannelModel> channel;
  Made<Code> code;
  BitBuffer info_space, coded_space, flag_space;
  Buffer<std::uint8_t> seen_space;
  Bits info, coded, flags;
  Observations seen;
};

void encode(benchmark::State& state, const std::string& code) {
  const Batch batch(code, "bsc:0");
  const auto encoder = batch.code->make_encoder();
  batch.time(state, [&] { encoder->encode(batch.info, batch.coded); });
}

void decode(benchmark::State& state, const std::string& code, const std::string& channel) {
  const Batch batch(code, channel);
  const Decoder decoder = batch.code->make_decoder();
  Decoded out = {batch.info, batch.flags};
  if (const auto* hard = std::get_if<std::unique_ptr<HardDecoder>>(&decoder)) {
    const ConstBits received = batch.channel->decide(batch.seen, batch.coded);
    return batch.time(state, [&] { (*hard)->decode(received, out); });
  }
  Buffer<std::int16_t> space;
  const Llrs received = batch.channel->weigh(batch.seen, space.take(batch.seen.uses));
  batch.time(state, [&] { std::get<std::unique_ptr<SoftDecoder>>(decoder)->decode(received, out); });
}

void step(benchmark::State& state, const std::string& code) {
  const Batch batch(code, "awgn:esn0=6");
  const auto decoder = batch.code->make_stepped_decoder();
  Decoded out = {batch.info, batch.flags};
  Buffer<std::int16_t> space, extrinsic;
  const Llrs received = batch.channel->weigh(batch.seen, space.take(batch.seen.uses));
  batch.time(state, [&] {
    decoder->start(batch.flags.size);
    decoder->step(received, out, extrinsic.take(batch.seen.uses));
  });
}

void exact(benchmark::State& state, const std::string& code_spec, const std::string& channel_spec) {
  const auto channel = make_channel(channel_spec, std::nullopt);
  const auto code = make_code(code_spec, &*channel);
  while (state.KeepRunning()) benchmark::DoNotOptimize(code->exact_rates(*channel, 1));
}

std::vector<std::string> codes() {
  std::vector<std::string> specs = {"none"};
  for (const int n : {2, 3, 4, 5, 9, 17, 33, 101, 129}) specs.push_back(fmt::format("repetition:{}", n));
  for (const int k : {1, 2, 7, 32, 255, 511, 512, 1000, 4096}) specs.push_back(fmt::format("parity:{}", k));
  for (const int n : {7, 8, 15, 31, 63, 127, 128, 255, 511, 1024, 4095, 65535})
    specs.push_back(fmt::format("hamming:{}", n));
  for (const int n : {7, 127, 4095}) {
    for (const char* order : {"2", "5", "64", "1001", "4096", "kind=random"})
      specs.push_back(fmt::format("hamming:{}+interleave:{}", n, order));
  }
  return specs;
}

[[maybe_unused]] const bool kRegistered = [] {
  for (const std::string& code : codes()) {
    benchmark::RegisterBenchmark(("small/encode/" + code).c_str(), encode, code);
    benchmark::RegisterBenchmark(("small/hard/" + code).c_str(), decode, code, "bsc:0.01");
    benchmark::RegisterBenchmark(("small/bayes/" + code).c_str(), decode, code, "awgn:esn0=6");
  }
  for (const std::string code : {"repetition:3", "parity:7", "hamming:7", "hamming:127"})
    benchmark::RegisterBenchmark(("small/step/" + code).c_str(), step, code);
  for (const std::string code : {"repetition:1023", "parity:65535", "hamming:127", "hamming:2048", "hamming:65536"}) {
    for (const char* channel : {"bsc:0.01", "burst:ber=0.01,length=20"})
      benchmark::RegisterBenchmark(fmt::format("exact/{}/{}", code, channel).c_str(), exact, code, channel);
  }
  return true;
}();

}  // namespace
}  // namespace noisewire
