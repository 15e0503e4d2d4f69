#include <gtest/gtest.h>

#include <cmath>

#include "common/compression/prefix_code.h"
#include "common/compression/side_information.h"
#include "tests/common/compression/samples.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

CodeLengths lengths_in(const std::string& codebook) {
  const ByteTable table = read_codebook(codebook, 255);
  return {table.begin(), table.end()};
}

/// The codewords end to end, most significant bit first, and padded to a byte after every 2 KiB of the file.
Bytes plain_payload(const Bytes& plain, const CodeLengths& lengths) {
  const std::vector<Codeword> codewords = canonical_codewords(lengths);
  std::string digits;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    if (at % 2048 == 0) digits.resize(8 * bytes_for(digits.size()), '0');
    digits += codewords[plain[at]].text();
  }
  Bytes payload(bytes_for(digits.size()));
  for (std::size_t bit = 0; bit < digits.size(); ++bit) payload[bit / 8] |= (digits[bit] - '0') << (7 - bit % 8);
  return payload;
}

TEST(Huffman, SpendsTwentyThreeBitsOnElevenElves) {
  const std::string text = "ELEVENELVES";
  EXPECT_EQ(Packed("huffman", Bytes(text.begin(), text.end())).payload_bits, 23);
}

TEST(Huffman, SpendsABitAByteOnOneRepeatedByte) { EXPECT_EQ(Packed("huffman", Bytes(5001, 'a')).payload_bits, 5001); }

TEST(Huffman, WritesTheCanonicalCodewords) {
  for (const Bytes& plain : {skewed_bytes(60'001), random_bytes(5003), in_runs(fibonacci_counts(22))}) {
    const Packed packed("huffman", plain);
    const CodeLengths lengths = lengths_in(packed.codebook);
    EXPECT_TRUE(packed.payload == plain_payload(plain, lengths));
    EXPECT_TRUE(packed.payload_bits == coded_bits(counts_of(plain), lengths));
  }
}

// A limit on length costs most when a few common bytes must make room for many rare ones.
TEST(Huffman, StaysWithinOnePercentOfOptimal) {
  for (const double ratio : {1.0, 1.05, 1.3, 1.618, 2.0, 3.0, 100.0}) {
    for (const std::size_t common : {1, 2, 3, 5, 8, 13, 21, 100, 256}) {
      ByteCounts counts{};
      counts.fill(1);
      for (std::size_t byte = 0; byte < common; ++byte) counts[byte] += 0x1p50 / std::pow(ratio, byte);
      const CodeLengths lengths = lengths_in(coder_named("huffman").fit(counts)->codebook());
      EXPECT_TRUE(100 * coded_bits(counts, lengths) <= 101 * coded_bits(counts, huffman_lengths(counts)))
          << common << " common bytes, each " << ratio << " times as common as the next";
    }
  }
}

TEST(Huffman, KeepsWhatTravelsCleanSmall) {
  const Packed packed("huffman", skewed_bytes(kChunkBytes));
  EXPECT_LE(packed.index.size(), 128);     // A byte a piece.
  EXPECT_LE(packed.codebook.size(), 128);  // Four bits a byte value.
}

TEST(Huffman, RefusesLengthsThatAreNoCompleteCode) {
  const auto loading = [](const ByteTable& lengths) {
    return [codebook = write_codebook(lengths)] { coder_named("huffman").load(codebook); };
  };
  EXPECT_THAT(loading({1, 1, 1}), IsRefusedNaming("Kraft sum is 1.5"));
  EXPECT_THAT(loading({1, 2}), IsRefusedNaming("Kraft sum is 0.75"));
  EXPECT_THAT(loading({1, 25}), IsRefusedNaming("codebook"));
}

}  // namespace
}  // namespace noisewire
