#include <benchmark/benchmark.h>
#include <volk/volk.h>

#include <array>
#include <bit>

#include "common/random/generator.h"

namespace noisewire {
namespace {

/// The forward pass alone, over frames like those of `conv:k=1024`. Its time does not depend on the samples.
void volk_viterbi(benchmark::State& state) {
  constexpr std::size_t kInfoBits = 1024, kTail = 6, kSteps = kInfoBits + kTail, kStates = 64;
  constexpr std::array<unsigned, 2> kPolynomials = {0117, 0155};  // 171 and 133, with the current input lowest.
  alignas(64) std::array<std::uint8_t, kStates> branches{}, before{}, after{};
  alignas(64) std::array<std::uint8_t, 2 * kSteps + Generator::kStepBytes> samples{};
  alignas(64) std::array<std::uint8_t, kSteps * kStates / 8> decisions{};
  for (std::size_t at = 0; at < branches.size(); ++at)
    branches[at] = 255 * (std::popcount(2 * (at % 32) & kPolynomials[at / 32]) % 2);
  Generator(Key(1)).fill(std::span(samples).first(2 * kSteps));

  while (state.KeepRunning()) {
    volk_8u_x4_conv_k7_r2_8u(after.data(), before.data(), samples.data(), decisions.data(), kInfoBits, kTail,
                             branches.data());
  }
  state.counters["info_bits"] = {kInfoBits, benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK(volk_viterbi)->Name("conv/decode/volk");

}  // namespace
}  // namespace noisewire
