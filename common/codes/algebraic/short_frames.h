#pragma once

#include "common/codes/algebraic/coders.h"

// A frame that fits a word takes less time to look up than to gather with others. The tables hold the answers of the
// general encoder and decoder.

namespace noisewire::algebraic {

struct WordEncoding {
  static bool suits(const Design& design) { return design.shape().n < 64; }
  explicit WordEncoding(const Tables& tables);

  Shape shape;
  LinearMap parities;  ///< Of data, by bytes. Bits after the data count for nothing.
};

struct WordDecoding {
  static constexpr std::uint64_t kFlag = std::uint64_t{1} << 63;

  static bool suits(const Design& design) { return WordEncoding::suits(design) && design.parity_bits() <= 16; }
  WordDecoding(const Tables& tables, const WordEncoding& of);

  const WordEncoding* encoding;
  std::vector<std::uint64_t> corrections;  ///< For each remainder, the bits of data to flip, or `kFlag`.
};

std::unique_ptr<Encoder> make_word_encoder(const WordEncoding& encoding);
std::unique_ptr<HardDecoder> make_word_decoder(const WordDecoding& decoding);

}  // namespace noisewire::algebraic
