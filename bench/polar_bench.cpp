#include "bench/code_timing.h"

namespace noisewire {
namespace {

void add_decoder(const std::string& code, const std::string& channel) {
  benchmark::RegisterBenchmark(fmt::format("polar/decode/{}/{}", code, channel).c_str(), time_decoder, code, channel);
}

[[maybe_unused]] const bool kRegistered = [] {
  for (const int power : {3, 5, 7, 10, 12, 14, 15, 16, 18, 20}) {
    const std::string code = fmt::format("polar:n={},design=awgn:2.5", 1 << power);
    benchmark::RegisterBenchmark(("polar/encode/" + code).c_str(), time_encoder, code);
    add_decoder(code, "awgn:esn0=-0.5");
  }
  for (const std::string settings : {"k=496,crc=16", "k=496,list=8,crc=16", "k=496,list=32,crc=16", "list=2", "list=8",
                                     "list=32", "list=256", "n=128,list=8", "n=65536,list=8"})
    add_decoder("polar:" + settings, "awgn:esn0=-1.15");
  return true;
}();

}  // namespace
}  // namespace noisewire
