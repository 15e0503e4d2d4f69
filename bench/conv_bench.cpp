#include "bench/code_timing.h"

namespace noisewire {
namespace {

void add(const std::string& group, const std::string& code, const std::string& channel) {
  benchmark::RegisterBenchmark(fmt::format("{}/encode/{}", group, code).c_str(), time_encoder, code);
  benchmark::RegisterBenchmark(fmt::format("{}/decode/{}", group, code).c_str(), time_decoder, code, channel);
}

[[maybe_unused]] const bool kRegistered = [] {
  for (const int k : {1, 8, 40, 184, 1024, 1723, 8192, 1 << 20})
    add("conv", fmt::format("conv:k={}", k), "awgn:esn0=0");
  for (const std::string settings : {"rate=3/4", "rate=7/8", "k=65536,rate=7/8", "polys=7/5", "polys=23/35",
                                     "polys=171/133/165", "polys=753/561", "k=65536,polys=753/561"})
    add("conv", "conv:" + settings, "awgn:esn0=4");
  for (const int k : {8, 100, 1024, 1 << 20}) add("crc", fmt::format("crc:k={}", k), "bsc:1e-4");
  for (const std::string chain : {"crc:k=992+conv", "hamming:7+repetition:2", "hamming:127+interleave:64+conv"})
    add("chain", chain, "awgn:esn0=0");
  return true;
}();

}  // namespace
}  // namespace noisewire
