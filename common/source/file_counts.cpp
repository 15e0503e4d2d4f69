#include "common/source/file_counts.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "common/support/cores.h"
#include "common/support/interrupt.h"

namespace noisewire {

std::span<std::uint8_t> read_chunk(const InputFile& input, std::uint64_t index, Buffer<std::uint8_t>& space) {
  const auto chunk = space.take(std::min<std::uint64_t>(kChunkBytes, input.size() - index * kChunkBytes));
  input.read(index * kChunkBytes, chunk);
  return chunk;
}

ByteCounts count_file(const InputFile& input, std::size_t threads) {
  const std::uint64_t chunks = divide_up(input.size(), kChunkBytes);
  std::atomic<std::uint64_t> next = 0;
  std::mutex mutex;
  ByteCounts total{};
  in_parallel(std::min<std::uint64_t>(threads, chunks), [&](std::size_t) {
    Buffer<std::uint8_t> space;
    ByteCounts counts{};
    for (std::uint64_t chunk = next++; chunk < chunks; chunk = next++) {
      throw_if_interrupted();
      count_bytes(read_chunk(input, chunk, space), counts);
    }
    const std::scoped_lock lock(mutex);
    std::ranges::transform(total, counts, total.begin(), std::plus());
  });
  return total;
}

}  // namespace noisewire
