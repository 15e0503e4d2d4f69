#pragma once

#include <benchmark/benchmark.h>

#include <cstdlib>
#include <fstream>
#include <functional>
#include <iterator>
#include <string>

#include "common/bits/bits.h"
#include "common/random/generator.h"
#include "common/support/errors.h"

namespace noisewire {

inline constexpr std::size_t kSampleBytes = std::size_t{1} << 20;

/// Bytes drawn independently with the frequencies of English prose, or the file named by NOISEWIRE_BENCH_TEXT.
inline std::string sample_text(Dice& dice) {
  if (const char* path = std::getenv("NOISEWIRE_BENCH_TEXT")) {
    std::ifstream file(path, std::ios::binary);
    std::string text(std::istreambuf_iterator<char>(file), {});
    if (text.empty()) throw BadInput("NOISEWIRE_BENCH_TEXT names '{}', which is empty or unreadable", path);
    return text;
  }
  constexpr std::string_view kCommonestFirst =
      " etaoinhsrdlu\nwgcymf,pb.'kv-I\"TA!HWSMx?q;jDCEOz:RNBGYLFPKQU()JV0123456789";
  std::string text(kSampleBytes, ' ');
  for (char& letter : text) {
    std::size_t rank = 0;
    while (rank + 1 < kCommonestFirst.size() && dice.uniform() > (rank == 0 ? 0.17 : 0.105)) ++rank;
    letter = kCommonestFirst[rank];
  }
  return text;
}

/// `kSampleBytes` of one kind, in `space`.
inline std::span<const std::uint8_t> make_sample(std::string_view kind, Buffer<std::uint8_t>& space) {
  Dice dice{Key(1)};
  const std::string text = kind == "text" ? sample_text(dice) : "a";
  const std::span<std::uint8_t> bytes = space.take(kSampleBytes);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (kind == "random") {
      bytes[at] = dice.word();
    } else if (kind == "binary") {
      bytes[at] = dice.below(256) >> dice.below(5);
    } else if (kind == "skewed") {
      bytes[at] = dice.uniform() < 0.87 ? 0 : dice.below(256) >> dice.below(32) / 4;
    } else {
      bytes[at] = text[at % text.size()];
    }
  }
  return bytes;
}

using SampleBenchmark = std::function<void(benchmark::State&, std::span<const std::uint8_t> sample)>;

/// Registers `name/kind` for each kind of sample. One iteration handles the whole sample.
inline void benchmark_on_samples(const std::string& name, const SampleBenchmark& run,
                                 const std::vector<std::string_view>& kinds = {"text", "binary", "skewed", "random",
                                                                               "run"}) {
  for (const std::string_view kind : kinds) {
    benchmark::RegisterBenchmark(fmt::format("{}/{}", name, kind).c_str(), [=](benchmark::State& state) {
      Buffer<std::uint8_t> space;
      run(state, make_sample(kind, space));
      state.SetBytesProcessed(state.iterations() * kSampleBytes);
    });
  }
}

}  // namespace noisewire
