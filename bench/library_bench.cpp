// Every code through the installed API, whose bits are bytes: encoded, damaged and decoded, on one core.

#include <benchmark/benchmark.h>
#include <noisewire/noisewire.h>

#include <algorithm>

#include "common/codes/catalogue.h"
#include "common/random/generator.h"

namespace noisewire {
namespace {

void round_trip(benchmark::State& state, const std::string& code, const std::string& noise) {
  api::Codec codec(code, noise);
  api::Channel channel(noise);
  const std::size_t blocks = divide_up(state.range(), codec.n());
  api::Bits info(blocks * codec.k());
  Dice dice{Key(1)};
  std::ranges::generate(info, [&] { return dice.below(2); });
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(codec.decode(channel.damage(codec.encode(info))));
  state.SetItemsProcessed(state.iterations() * blocks * codec.n());
}

const bool registered = [] {
  for (const CodeEntry& entry : code_catalogue()) {
    if (entry.about.name == "custom" || entry.about.name == "external") continue;
    for (const char* noise : {"bsc:0.003", "burst:ber=0.003,length=500", "awgn:esn0=5", "bec:0.05"}) {
      const std::string name = "library/" + entry.about.example + "/" + noise;
      benchmark::RegisterBenchmark(name.c_str(), round_trip, entry.about.example, noise)
          ->Arg(1)
          ->Arg(1 << 18)
          ->Arg(1 << 25);
    }
  }
  return true;
}();

}  // namespace
}  // namespace noisewire
