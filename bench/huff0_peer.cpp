// Huff0, the Huffman coder inside zstd, under the names of huffman_bench.cpp. `encode` and `decode` reuse one table
// for the whole sample; the other two count and build tables for each block, as zstd does.

#include <algorithm>

#include "bench/compression_samples.h"

// libzstd's static library holds these, but no installed header declares them.
extern "C" {
std::size_t HUF_compress4X_repeat(void* out, std::size_t room, const void* in, std::size_t size, unsigned max_symbol,
                                  unsigned table_log, void* work, std::size_t work_size, std::size_t* table,
                                  int* repeat, int flags);
std::size_t HUF_compress4X_usingCTable(void* out, std::size_t room, const void* in, std::size_t size,
                                       const std::size_t* table, int flags);
std::size_t HUF_buildCTable_wksp(std::size_t* table, const unsigned* counts, unsigned max_symbol, unsigned table_log,
                                 void* work, std::size_t work_size);
std::size_t HUF_writeCTable_wksp(void* out, std::size_t room, const std::size_t* table, unsigned max_symbol,
                                 unsigned table_log, void* work, std::size_t work_size);
std::size_t HUF_readDTableX2_wksp(std::uint32_t* table, const void* in, std::size_t size, void* work,
                                  std::size_t work_size, int flags);
std::size_t HUF_decompress4X_usingDTable(void* out, std::size_t size, const void* in, std::size_t in_size,
                                         const std::uint32_t* table, int flags);
std::size_t HUF_decompress4X_hufOnly_wksp(std::uint32_t* table, void* out, std::size_t size, const void* in,
                                          std::size_t in_size, void* work, std::size_t work_size, int flags);
}

namespace noisewire {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 17, kBlocks = kSampleBytes / kBlockBytes;
constexpr unsigned kTableLog = 11, kMaxTableLog = 12;

/// The flag for BMI2, which also selects the decoder's loops in assembly.
int best_flags() {
#ifdef __x86_64__
  return __builtin_cpu_supports("bmi2") ? 1 : 0;
#else
  return 0;
#endif
}

class Huff0 {
 public:
  explicit Huff0(std::span<const std::uint8_t> sample) : sample_(sample) {
    std::array<unsigned, 256> counts{};
    for (const std::uint8_t byte : sample) ++counts[byte];
    const unsigned max_symbol = std::ranges::max(sample);
    const unsigned log =
        HUF_buildCTable_wksp(encode_table_.data(), counts.data(), max_symbol, kTableLog, &work_, sizeof work_);
    const std::size_t size =
        HUF_writeCTable_wksp(plain_.data(), kBlockBytes, encode_table_.data(), max_symbol, log, &work_, sizeof work_);
    HUF_readDTableX2_wksp(decode_table_.data(), plain_.data(), size, &work_, sizeof work_, flags_);
  }

  void encode(std::size_t block) {
    sizes_[block] =
        HUF_compress4X_usingCTable(packed(block), kRoom, source(block), kBlockBytes, encode_table_.data(), flags_);
  }
  void decode(std::size_t block) {
    HUF_decompress4X_usingDTable(plain(block), kBlockBytes, packed(block), sizes_[block], decode_table_.data(), flags_);
  }
  void count_and_encode(std::size_t block) {
    int repeat = 0;
    sizes_[block] = HUF_compress4X_repeat(packed(block), kRoom, source(block), kBlockBytes, 255, kTableLog, &work_,
                                          sizeof work_, encode_table_.data(), &repeat, flags_);
  }
  void load_and_decode(std::size_t block) {
    HUF_decompress4X_hufOnly_wksp(decode_table_.data(), plain(block), kBlockBytes, packed(block), sizes_[block], &work_,
                                  sizeof work_, flags_);
  }

  bool round_trips() { return std::equal(source(kBlocks - 1), source(kBlocks), plain(kBlocks - 1)); }

 private:
  static constexpr std::size_t kRoom = 2 * kBlockBytes;

  const std::uint8_t* source(std::size_t block) const { return sample_.data() + block * kBlockBytes; }
  std::uint8_t* packed(std::size_t block) { return packed_.data() + block * kRoom; }
  std::uint8_t* plain(std::size_t block) { return plain_.data() + block % 2 * kBlockBytes; }

  std::span<const std::uint8_t> sample_;
  int flags_ = best_flags();
  std::vector<std::uint8_t> packed_ = std::vector<std::uint8_t>(kBlocks * kRoom);
  std::vector<std::uint8_t> plain_ = std::vector<std::uint8_t>(2 * kBlockBytes);
  std::array<std::size_t, kBlocks> sizes_{};
  std::array<std::uint64_t, 2048> work_{};
  std::array<std::size_t, 258> encode_table_{};
  std::array<std::uint32_t, 1 + (1 << kMaxTableLog)> decode_table_ = {kMaxTableLog * 0x01000001};
};

using Step = void (Huff0::*)(std::size_t block);

void add(const std::string& name, Step encode, Step decode, Step timed) {
  const auto run = [=](benchmark::State& state, std::span<const std::uint8_t> sample) {
    Huff0 huff0(sample);
    const auto on_every_block = [&](Step step) {
      for (std::size_t block = 0; block < kBlocks; ++block) (huff0.*step)(block);
    };
    on_every_block(encode);
    on_every_block(decode);
    if (!huff0.round_trips()) state.SkipWithError("Huff0 did not round-trip this sample");
    while (state.KeepRunning()) on_every_block(timed);
  };
  // Huff0 declines a run, and data that it cannot shrink.
  benchmark_on_samples("huff0/" + name, run, {"text", "binary", "skewed"});
}

[[maybe_unused]] const bool kRegistered = [] {
  add("encode", &Huff0::encode, &Huff0::decode, &Huff0::encode);
  add("decode", &Huff0::encode, &Huff0::decode, &Huff0::decode);
  add("count_and_encode", &Huff0::count_and_encode, &Huff0::load_and_decode, &Huff0::count_and_encode);
  add("load_and_decode", &Huff0::count_and_encode, &Huff0::load_and_decode, &Huff0::load_and_decode);
  return true;
}();

}  // namespace
}  // namespace noisewire
