#include "common/compression/prefix_code.h"

#include <gtest/gtest.h>

#include <limits>
#include <queue>

#include "tests/common/compression/samples.h"

namespace noisewire {
namespace {

using Counts = std::vector<std::uint64_t>;

/// Huffman's algorithm as textbooks give it: the cost is the sum of all merged weights.
__uint128_t textbook_bits(const Counts& counts) {
  std::priority_queue<__uint128_t, std::vector<__uint128_t>, std::greater<>> weights;
  for (const std::uint64_t count : counts)
    if (count > 0) weights.push(count);
  __uint128_t bits = 0;
  while (weights.size() > 1) {
    __uint128_t merged = weights.top();
    weights.pop();
    merged += weights.top();
    weights.pop();
    weights.push(merged);
    bits += merged;
  }
  return bits;
}

/// Tries every way to give lengths up to `limit`.
__uint128_t fewest_bits_within(const Counts& counts, std::uint8_t limit) {
  __uint128_t fewest = ~__uint128_t{0};
  for (CodeLengths lengths(counts.size(), 1); lengths.back() <= limit;) {
    if (kraft_sum(lengths) <= 1) fewest = std::min(fewest, coded_bits(counts, lengths));
    for (std::size_t at = 0; ++lengths[at] > limit && at + 1 < lengths.size(); ++at) lengths[at] = 1;
  }
  return fewest;
}

Counts uneven_counts(std::size_t symbols, std::uint64_t seed) {
  Dice dice{Key(seed)};
  Counts counts(symbols);
  for (std::uint64_t& count : counts) count = 1 + (dice.word() >> (14 + dice.below(50)));
  return counts;
}

std::vector<std::string> texts_of(const CodeLengths& lengths) {
  std::vector<std::string> texts;
  for (const Codeword& codeword : canonical_codewords(lengths)) texts.push_back(codeword.text());
  return texts;
}

TEST(PrefixCode, MatchesTheExampleInTheDeflateStandard) {
  EXPECT_EQ(texts_of({3, 3, 3, 3, 3, 2, 4, 4}),
            (std::vector<std::string>{"010", "011", "100", "101", "110", "00", "1110", "1111"}));
}

TEST(PrefixCode, LeavesOutSymbolsThatDoNotOccur) {
  EXPECT_EQ(huffman_lengths(Counts{}), CodeLengths{});
  EXPECT_EQ(huffman_lengths(Counts{0, 0}), (CodeLengths{0, 0}));
  EXPECT_EQ(huffman_lengths(Counts{0, 9}), (CodeLengths{0, 1}));
  EXPECT_EQ(texts_of(huffman_lengths(Counts{1, 0, 5, 1})), (std::vector<std::string>{"10", "", "0", "11"}));
}

TEST(PrefixCode, IsOptimalAndComplete) {
  for (const std::size_t symbols : {2, 3, 4, 17, 256, 1000, 200'000}) {
    const Counts counts = uneven_counts(symbols, symbols);
    const CodeLengths lengths = huffman_lengths(counts);
    EXPECT_TRUE(coded_bits(counts, lengths) == textbook_bits(counts)) << symbols;
    EXPECT_EQ(kraft_sum(lengths), 1) << symbols;
  }
}

TEST(PrefixCode, TakesCountsWhoseSumOverflowsAWord) {
  EXPECT_EQ(huffman_lengths(Counts(8, std::numeric_limits<std::uint64_t>::max())), CodeLengths(8, 3));
}

TEST(PrefixCode, GivesFibonacciCountsCodewordsLongerThanAWord) {
  const CodeLengths lengths = huffman_lengths(fibonacci_counts(90));
  EXPECT_EQ(texts_of(lengths)[0], std::string(88, '1') + '0');
  EXPECT_EQ(texts_of(lengths)[89], "0");
  EXPECT_EQ(kraft_sum(lengths), 1);
}

TEST(PrefixCode, IsTheBestWithinALimit) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Counts counts = uneven_counts(6, seed);
    for (const std::uint8_t limit : {3, 4}) {
      const CodeLengths lengths = limited_lengths(counts, limit);
      EXPECT_LE(std::ranges::max(lengths), limit);
      EXPECT_EQ(kraft_sum(lengths), 1);
      EXPECT_TRUE(coded_bits(counts, lengths) == fewest_bits_within(counts, limit)) << seed;
    }
  }
}

}  // namespace
}  // namespace noisewire
