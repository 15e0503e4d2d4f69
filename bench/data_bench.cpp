#include <benchmark/benchmark.h>

#include "common/bits/bits.h"
#include "common/random/generator.h"

namespace noisewire {
namespace {

void data(benchmark::State& state) {
  BitBuffer buffer;
  const Bits bits = buffer.take(std::size_t{1} << 20);
  std::uint64_t batch = 0;
  while (state.KeepRunning()) Generator(Key(1).child(batch++)).fill(bits.bytes());
  state.SetItemsProcessed(state.iterations() * bits.size);
}
BENCHMARK(data);

}  // namespace
}  // namespace noisewire
