#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace noisewire {

/// The bits in each symbol's codeword; 0 for a symbol that has none.
using CodeLengths = std::vector<std::uint8_t>;

struct Codeword {
  __uint128_t bits = 0;  ///< The first bit is the highest of `length`. Counts of 64 bits can need more than 64.
  std::uint8_t length = 0;

  /// In 0s and 1s.
  std::string text() const;
};

/// An optimal prefix code for an alphabet of any size. A symbol that occurs alone gets one bit.
CodeLengths huffman_lengths(std::span<const std::uint64_t> counts);

/// The best prefix code with no codeword over `limit` bits, which must leave room for every symbol that occurs.
CodeLengths limited_lengths(std::span<const std::uint64_t> counts, std::size_t limit);

/// Codewords that count upward in order of length, then of symbol. The lengths must satisfy Kraft's inequality.
std::vector<Codeword> canonical_codewords(const CodeLengths& lengths);

/// The size of a message with these counts.
__uint128_t coded_bits(std::span<const std::uint64_t> counts, const CodeLengths& lengths);

/// The sum of 2^-length: 1 for a complete code, and more if no prefix code has these lengths.
double kraft_sum(const CodeLengths& lengths);

}  // namespace noisewire
