#include "common/source/file_sample.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "common/support/cores.h"

namespace noisewire {
namespace {

class Sample {
 public:
  Sample(const InputFile& input, std::uint64_t most_bytes)
      : input_(input),
        all_(divide_up(input.size(), kChunkBytes)),
        taken_(std::min(all_, divide_up(most_bytes, kChunkBytes))) {}

  std::uint64_t bytes() const { return taken_ == all_ ? input_.size() : taken_ * kChunkBytes; }

  ContextEntropy context_entropy(std::size_t order) const {
    ContextCounts counts(order);
    Buffer<std::uint8_t> space;
    for (std::uint64_t at = 0; at < taken_; ++at)
      counts.add(read_chunk(input_, chunk(at), space), at > 0 && chunk(at) == chunk(at - 1) + 1);
    return counts.entropy();
  }

  Description describe(const SourceCoderEntry& entry, const ByteCounts& counts) const {
    const std::unique_ptr<SourceCoder> coder = entry.fit(counts);
    Buffer<std::uint8_t> plain, space;
    std::uint64_t index_bytes = 0, payload_bytes = 0;
    for (std::uint64_t at = 0; at < taken_; ++at) {
      const Compressed compressed = coder->compress(read_chunk(input_, chunk(at), plain), space);
      index_bytes += compressed.index.size();
      payload_bytes += compressed.payload.size();
    }
    const std::uint64_t model = 8 * (coder->codebook().size() + scaled(index_bytes)), data = 8 * scaled(payload_bytes);
    return {entry.about.name, model, data, model + data};
  }

 private:
  /// Only a sample of the whole file has its last chunk, which may be short.
  std::uint64_t chunk(std::uint64_t at) const { return at * all_ / taken_; }

  std::uint64_t scaled(std::uint64_t count) const {
    return count == 0 ? 0 : std::llround(static_cast<double>(count) / bytes() * input_.size());
  }

  const InputFile& input_;
  std::uint64_t all_, taken_;
};

}  // namespace

SampledFigures sample_file(const InputFile& input, const ByteCounts& counts, std::uint64_t sample_bytes) {
  constexpr std::size_t kOrders = 2;
  const Sample sample(input, sample_bytes);
  const std::vector<SourceCoderEntry>& coders = source_coder_catalogue();
  SampledFigures figures{sample.bytes(), std::vector<ContextEntropy>(kOrders), std::vector<Description>(coders.size())};
  in_parallel(coders.size() + kOrders, [&](std::size_t job) {
    if (job < kOrders) {
      figures.contexts[job] = sample.context_entropy(job + 1);
    } else {
      figures.descriptions[job - kOrders] = sample.describe(coders[job - kOrders], counts);
    }
  });
  std::ranges::sort(figures.descriptions, {}, [](const Description& it) { return std::tie(it.total_bits, it.coder); });
  return figures;
}

}  // namespace noisewire
