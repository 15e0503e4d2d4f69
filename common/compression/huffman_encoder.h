#pragma once

#include "common/compression/huffman_format.h"
#include "common/compression/prefix_code.h"

namespace noisewire {

/// Codewords above a byte that holds their length. A length that no word could hold marks those that are missing.
struct HuffmanEncodeTables {
  explicit HuffmanEncodeTables(const CodeLengths& lengths);

  std::array<std::uint32_t, 256> singles{};
  std::vector<std::uint32_t> pairs;  ///< For two bytes read as a little-endian number.
  bool four_pairs_fit = false;       ///< In one word, nearly always. Three do even at eight bits a byte.
};

/// A PieceEncoder.
std::size_t huffman_encode(const HuffmanEncodeTables& tables, std::span<const std::uint8_t> plain, std::uint8_t* out);

}  // namespace noisewire
