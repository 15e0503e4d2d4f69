#pragma once

#include <algorithm>

#include "common/compression/source_coder.h"
#include "common/random/generator.h"

namespace noisewire {

using Bytes = std::vector<std::uint8_t>;

inline Bytes random_bytes(std::size_t size, std::uint64_t seed = 1) {
  Dice dice{Key(seed)};
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) byte = dice.word();
  return bytes;
}

/// Byte b with probability 2^-(b + 1), and each other byte once if there is room: a code with long codewords.
inline Bytes skewed_bytes(std::size_t size) {
  Dice dice{Key(size)};
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) byte = std::countr_zero(dice.word());
  for (std::size_t byte = 0; byte < std::min<std::size_t>(256, size / 8); ++byte) bytes[dice.below(size)] = byte;
  return bytes;
}

/// The counts that make the deepest tree for their total.
inline ByteCounts fibonacci_counts(std::size_t symbols) {
  ByteCounts counts = {1, 1};
  for (std::size_t symbol = 2; symbol < symbols; ++symbol) counts[symbol] = counts[symbol - 1] + counts[symbol - 2];
  return counts;
}

inline Bytes in_runs(const ByteCounts& counts) {
  Bytes bytes;
  for (std::size_t byte = 0; byte < counts.size(); ++byte) bytes.insert(bytes.end(), counts[byte], byte);
  return bytes;
}

inline ByteCounts counts_of(const Bytes& bytes) {
  ByteCounts counts{};
  count_bytes(bytes, counts);
  return counts;
}

inline const SourceCoderEntry& coder_named(std::string_view name) {
  return find_entry(source_coder_catalogue(), name, "source coder");
}

/// A copy with exactly the promised slack, so that a sanitizer sees any access beyond it.
inline Bytes with_slack(const Bytes& bytes, std::uint8_t filler) {
  Bytes padded(bytes.size() + kSlackBytes, filler);
  std::ranges::copy(bytes, padded.begin());
  return padded;
}

/// A compressed chunk, and the coder that a receiver builds from the codebook.
struct Packed {
  Packed(std::string_view name, const Bytes& plain) : Packed(name, plain, counts_of(plain)) {}

  Packed(std::string_view name, const Bytes& plain, const ByteCounts& counts) : plain_size(plain.size()) {
    const auto sender = coder_named(name).fit(counts);
    Buffer<std::uint8_t> space;
    const Compressed compressed = sender->compress({with_slack(plain, 0xEE).data(), plain.size()}, space);
    payload.assign(compressed.payload.begin(), compressed.payload.end());
    payload_bits = compressed.payload_bits;
    index = compressed.index;
    codebook = sender->codebook();
    receiver = coder_named(name).load(codebook);
  }

  /// `filler` is what the output and all slack hold beforehand.
  Bytes expand(std::uint8_t filler = 0xEE) const {
    Bytes plain(plain_size + kSlackBytes, filler);
    receiver->expand({with_slack(payload, filler).data(), payload.size()}, index, {plain.data(), plain_size});
    plain.resize(plain_size);
    return plain;
  }

  std::size_t plain_size;
  Bytes payload;
  std::uint64_t payload_bits = 0;
  std::string index, codebook;
  std::shared_ptr<const SourceCoder> receiver;
};

}  // namespace noisewire
