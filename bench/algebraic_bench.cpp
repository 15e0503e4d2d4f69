#include "bench/code_timing.h"

namespace noisewire {
namespace {

/// Making a code and building all its tables.
void time_set_up(benchmark::State& state, const std::string& spec) {
  while (state.KeepRunning()) {
    const Made<Code> code = make_code(spec, nullptr);
    benchmark::DoNotOptimize(code->make_encoder());
    benchmark::DoNotOptimize(code->make_decoder());
  }
}

[[maybe_unused]] const bool kRegistered = [] {
  // Each chance of a flip puts the typical frame near the code's limit.
  const std::vector<std::pair<std::string, double>> codes = {
      {"bch:15,7", 0.04},     {"bch:63,51", 0.01},      {"bch:63,18", 0.1},       {"bch:255,131", 0.04},
      {"bch:511,t=4", 0.004}, {"bch:511,t=55", 0.08},   {"bch:1023,t=4", 0.002},  {"bch:1023,t=102", 0.08},
      {"bch:8191,t=8", 6e-4}, {"bch:8191,t=200", 0.02}, {"bch:65535,t=12", 1e-4}, {"bch:65535,t=1000", 0.014},
      {"rs:15,11", 0.01},     {"rs:204,188", 0.003},    {"rs:255,223", 0.005},    {"rs:544,514", 0.002},
      {"rs:4095,t=16", 2e-4}, {"rs:4095,t=500", 0.01},  {"rs:65535,t=16", 1e-5},  {"rs:65535,t=2000", 0.0018}};
  for (const auto& [code, flip] : codes) {
    benchmark::RegisterBenchmark(("algebraic/set_up/" + code).c_str(), time_set_up, code);
    benchmark::RegisterBenchmark(("algebraic/encode/" + code).c_str(), time_encoder, code);
    const std::vector<std::pair<std::string, std::string>> channels = {{"clean", "bsc:0"},
                                                                       {"errors", fmt::format("bsc:{}", flip)},
                                                                       {"erasures", fmt::format("bec:{}", 2 * flip)},
                                                                       {"hopeless", "bsc:0.4"}};
    for (const auto& [name, channel] : channels)
      benchmark::RegisterBenchmark(fmt::format("algebraic/{}/{}", name, code).c_str(), time_decoder, code, channel);
  }
  return true;
}();

}  // namespace
}  // namespace noisewire
