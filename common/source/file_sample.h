#pragma once

#include "common/source/contexts.h"
#include "common/source/file_counts.h"

namespace noisewire {

inline constexpr std::uint64_t kDefaultSampleBytes = 16 << 20, kMaxSampleBytes = 4'000'000'000;

/// All that a receiver needs to rebuild a file under one source coder.
struct Description {
  std::string coder;
  std::uint64_t model_bits = 0;  ///< The codebook and the index.
  std::uint64_t data_bits = 0;
  std::uint64_t total_bits = 0;
};

/// The figures of a file that cost more than counting its bytes.
struct SampledFigures {
  std::uint64_t bytes = 0;  ///< Those read. Descriptions are scaled from them to the whole file.
  std::vector<ContextEntropy> contexts;
  std::vector<Description> descriptions;  ///< Shortest first.
};

/// Reads the whole file, or evenly spaced chunks of one that is larger than `sample_bytes`.
SampledFigures sample_file(const InputFile& input, const ByteCounts& counts, std::uint64_t sample_bytes);

}  // namespace noisewire
