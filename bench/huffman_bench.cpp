// Huffman beside the other source coders. `encode` and `decode` time the coding alone; `count_and_encode` and
// `load_and_decode` add the counting and the tables, once for the sample.

#include "bench/compression_samples.h"
#include "common/compression/source_coder.h"

namespace noisewire {
namespace {

using Sample = std::span<const std::uint8_t>;

std::unique_ptr<SourceCoder> fit(const SourceCoderEntry& entry, Sample sample) {
  ByteCounts counts{};
  count_bytes(sample, counts);
  return entry.fit(counts);
}

class CompressedSample {
 public:
  void compress(const SourceCoder& coder, Sample sample) {
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk)
      chunks_[chunk] = coder.compress(sample.subspan(chunk * kChunkBytes, kChunkBytes), spaces_[chunk]);
  }

  void expand(const SourceCoder& coder) {
    for (const Compressed& chunk : chunks_) coder.expand(chunk.payload, chunk.index, plain_.take(kChunkBytes));
  }

  double bits_per_byte(const SourceCoder& coder) const {
    std::size_t bytes = coder.codebook().size();
    for (const Compressed& chunk : chunks_) bytes += chunk.payload.size() + chunk.index.size();
    return 8.0 * bytes / kSampleBytes;
  }

 private:
  std::array<Compressed, kSampleBytes / kChunkBytes> chunks_;
  std::array<Buffer<std::uint8_t>, kSampleBytes / kChunkBytes> spaces_;
  Buffer<std::uint8_t> plain_;
};

using Step = std::function<void(const SourceCoder&, Sample, CompressedSample&)>;

void add(const SourceCoderEntry& entry, const std::string& name, const Step& step) {
  benchmark_on_samples(entry.about.name + "/" + name, [&entry, step](benchmark::State& state, Sample sample) {
    const auto coder = fit(entry, sample);
    CompressedSample compressed;
    compressed.compress(*coder, sample);
    while (state.KeepRunning()) step(*coder, sample, compressed);
    state.counters["bits_per_byte"] = compressed.bits_per_byte(*coder);
  });
}

[[maybe_unused]] const bool kRegistered = [] {
  benchmark_on_samples("count_bytes", [](benchmark::State& state, Sample sample) {
    ByteCounts counts{};
    while (state.KeepRunning()) count_bytes(sample, counts);
  });
  for (const SourceCoderEntry& entry : source_coder_catalogue()) {
    add(entry, "encode", [](const auto& coder, Sample sample, auto& out) { out.compress(coder, sample); });
    add(entry, "decode", [](const auto& coder, Sample, auto& in) { in.expand(coder); });
    add(entry, "count_and_encode",
        [&](const auto&, Sample sample, auto& out) { out.compress(*fit(entry, sample), sample); });
    add(entry, "load_and_decode",
        [&](const auto& coder, Sample, auto& in) { in.expand(*entry.load(coder.codebook())); });
  }
  return true;
}();

}  // namespace
}  // namespace noisewire
