#include <benchmark/benchmark.h>

#include "common/codes/catalogue.h"
#include "common/inference/burst_decoder.h"
#include "common/noise/catalogue.h"
#include "common/noise/fitting/fit.h"
#include "common/random/generator.h"

namespace noisewire {
namespace {

constexpr const char* kBursts = "gilbert:p=0.01,r=0.02,good=0.02,bad=0.5";

Observations damage(const ChannelModel& channel, Bits sent) {
  const Observations seen{Observations::kBits, sent.data, sent.size};
  channel.make_noise()->transmit(Key(1), 0, sent, seen);
  return seen;
}

/// Items are information bits times iterations.
void burst_aware_decoding(benchmark::State& state, const char* spec) {
  constexpr std::size_t kFrames = 64;
  const Made<ChannelModel> channel = make_channel(kBursts, std::nullopt);
  const Made<Code> code = make_code(spec, &*channel);
  const Shape shape = code->shape();
  BitBuffer info, coded, flags;
  Decoded out{info.take(kFrames * shape.k), flags.take(kFrames)};
  Generator(Key(2)).fill(out.info.bytes());
  const Bits sent = coded.take(kFrames * shape.n);
  code->make_encoder()->encode(out.info, sent);
  const Observations seen = damage(*channel, sent);
  BurstDecoder decoder(code->make_stepped_decoder(), shape);
  while (state.KeepRunning()) decoder.decode(*channel, seen, out);
  state.SetItemsProcessed(static_cast<std::int64_t>(out.iterations * shape.k));
}
BENCHMARK_CAPTURE(burst_aware_decoding, turbo, "turbo:k=6144,iterations=16");
BENCHMARK_CAPTURE(burst_aware_decoding, turbo_shuffled, "turbo:k=6144,iterations=16+interleave:kind=random");

void fit_marks(benchmark::State& state, const char* channel) {
  BitBuffer zeros;
  const ConstBits marks = damage(*make_channel(channel, std::nullopt), zeros.take(10'000'000)).bits();
  while (state.KeepRunning()) benchmark::DoNotOptimize(fit_gilbert(marks));
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(marks.size));
}
BENCHMARK_CAPTURE(fit_marks, bursts, kBursts);
BENCHMARK_CAPTURE(fit_marks, faint_bursts, "gilbert:p=0.3,r=0.2,good=0.1,bad=0.4");

}  // namespace
}  // namespace noisewire
