#include "bench/code_timing.h"

namespace noisewire {
namespace {

void step(benchmark::State& state, const std::string& code) {
  const CodedBatch batch(code, "awgn:esn0=6");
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
    benchmark::RegisterBenchmark(("small/encode/" + code).c_str(), time_encoder, code);
    benchmark::RegisterBenchmark(("small/hard/" + code).c_str(), time_decoder, code, "bsc:0.01");
    benchmark::RegisterBenchmark(("small/bayes/" + code).c_str(), time_decoder, code, "awgn:esn0=6");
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
