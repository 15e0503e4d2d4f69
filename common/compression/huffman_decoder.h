#pragma once

#include "common/compression/huffman_format.h"
#include "common/compression/prefix_code.h"

namespace noisewire {

struct HuffmanDecodeTables {
  explicit HuffmanDecodeTables(const CodeLengths& lengths);

  struct Match {
    std::uint8_t byte = 0, length = 0;
  };
  /// The codeword at the top of `window`, which is known to have `shortest` bits or more.
  Match match(std::uint64_t window, std::size_t shortest) const;

  /// For each value of the next `kLookupBits` bits, the whole codewords in them: up to four bytes, how many, and
  /// the bits that they take. None if the first codeword is longer.
  std::array<std::uint32_t, 1 << kLookupBits> bytes{};
  std::array<std::uint8_t, 1 << kLookupBits> byte_counts{}, bit_counts{};

  /// The codewords of one length are those from `first` on, and stand for these bytes.
  struct Level {
    std::uint32_t first = 0;
    std::vector<std::uint8_t> bytes;
  };
  std::array<Level, kMaxCodewordBits + 1> levels;
};

void huffman_decode(const HuffmanDecodeTables& tables, const Pieces& pieces);

}  // namespace noisewire
