// What every source coder in the catalogue promises.

#include <gtest/gtest.h>

#include <map>

#include "tests/common/compression/samples.h"
#include "tests/support/refusal.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

std::vector<std::string> coder_names() {
  std::vector<std::string> names;
  for (const SourceCoderEntry& entry : source_coder_catalogue()) names.push_back(entry.about.name);
  return names;
}

std::map<std::string, Bytes> samples() {
  ByteCounts each_once{};
  each_once.fill(1);
  return {{"empty", {}},
          {"one byte", {'a'}},
          {"one repeated byte", Bytes(100'000, 'a')},
          {"all 256 bytes", in_runs(each_once)},
          {"Fibonacci counts", in_runs(fibonacci_counts(25))},
          {"skewed", skewed_bytes(150'001)},
          {"random", random_bytes(kChunkBytes)}};
}

/// Either refuses, or gives an output that depends on nothing but its input. Returns whether it refused.
bool expect_refused_or_repeatable(const std::function<Packed()>& make) {
  try {
    const Packed packed = make();
    EXPECT_TRUE(packed.expand(0x00) == packed.expand(0xFF));
    return false;
  } catch (const BadInput&) {
    return true;
  }
}

/// Each way to flip a bit, each way to cut short, and random strings.
std::vector<std::string> corruptions_of(const std::string& text) {
  std::vector<std::string> corrupt = {text + '\0', std::string(1000, '\0'), std::string(1000, '\xFF')};
  for (std::size_t bit = 0; bit < 8 * text.size(); ++bit) corrupt.emplace_back(text)[bit / 8] ^= 1 << (bit % 8);
  for (std::size_t size = 0; size < text.size(); ++size) corrupt.push_back(text.substr(0, size));
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Bytes bytes = random_bytes(1 + seed % 20, seed);
    corrupt.emplace_back(bytes.begin(), bytes.end());
  }
  return corrupt;
}

class EveryCoder : public testing::TestWithParam<std::string> {
 protected:
  static std::size_t piece_bytes() {
    return std::map<std::string, std::size_t>{{"none", 1}, {"huffman", 2048}, {"ans", 16384}, {"zstd", 65536}}.at(
        GetParam());
  }
};
INSTANTIATE_TEST_SUITE_P(, EveryCoder, testing::ValuesIn(coder_names()), [](const auto& each) { return each.param; });

TEST_P(EveryCoder, RoundTripsWithTheSamePayloadOnEveryTarget) {
  for (const auto& sample : samples()) {
    SCOPED_TRACE(sample.first);
    const Packed first(GetParam(), sample.second);
    EXPECT_LE(first.payload.size(), kMaxCompressedBytes);
    EXPECT_LE(first.payload_bits, 8 * first.payload.size());
    EXPECT_EQ(first.receiver->codebook(), first.codebook);
    on_every_target([&] {
      const Packed packed(GetParam(), sample.second);
      EXPECT_TRUE(packed.payload == first.payload);
      EXPECT_TRUE(packed.expand() == sample.second);
    });
  }
}

TEST_P(EveryCoder, RoundTripsEveryLengthNearAPiece) {
  for (const std::size_t pieces : {0, 1, 2}) {
    const std::size_t edge = pieces * piece_bytes();
    for (std::size_t size = edge - std::min<std::size_t>(edge, 20); size <= edge + 20; ++size) {
      const Bytes plain = skewed_bytes(size);
      ASSERT_TRUE(Packed(GetParam(), plain).expand() == plain) << size;
    }
  }
}

TEST_P(EveryCoder, RoundTripsAChunkOfTheRarestBytesInAHugeFile) {
  Bytes plain = random_bytes(kChunkBytes);
  for (std::uint8_t& byte : plain) byte %= 30;
  const Packed packed(GetParam(), plain, fibonacci_counts(80));
  EXPECT_LE(packed.payload.size(), kMaxCompressedBytes);
  EXPECT_TRUE(packed.expand() == plain);
}

TEST_P(EveryCoder, OneFlipDamagesOnePiece) {
  const Bytes plain = skewed_bytes(140'000);
  Packed packed(GetParam(), plain);
  Dice dice{Key(2)};
  for (int trial = 0; trial < 200; ++trial) {
    const std::size_t bit = dice.below(8 * packed.payload.size());
    packed.payload[bit / 8] ^= 1 << (bit % 8);
    const Bytes got = packed.expand();
    packed.payload[bit / 8] ^= 1 << (bit % 8);
    const std::size_t first = std::ranges::mismatch(got, plain).in1 - got.begin();
    const std::size_t next_piece = std::min(plain.size(), (first / piece_bytes() + 1) * piece_bytes());
    ASSERT_TRUE(std::equal(got.begin() + next_piece, got.end(), plain.begin() + next_piece)) << "bit " << bit;
  }
}

TEST_P(EveryCoder, FillsTheChunkFromAnyPayloadOfTheRightSize) {
  for (const auto& sample : samples()) {
    Packed packed(GetParam(), sample.second);
    const std::size_t size = packed.payload.size();
    Bytes speckled = packed.payload;
    for (std::size_t at = 500; at < size; at += 5000) speckled[at] ^= 4;
    for (const Bytes& payload : {speckled, random_bytes(size), Bytes(size, 0x00), Bytes(size, 0xFF)}) {
      packed.payload = payload;
      const Bytes first = packed.expand(0x00);
      on_every_target([&] { EXPECT_TRUE(packed.expand(0xFF) == first) << sample.first; });
    }
  }
}

TEST_P(EveryCoder, RefusesSizesThatDoNotFitTheIndex) {
  const Packed whole(GetParam(), skewed_bytes(70'000));
  for (const std::size_t size : {std::size_t{0}, whole.payload.size() - 1, whole.payload.size() + 1}) {
    Packed resized = whole;
    resized.payload.resize(size);
    EXPECT_THROW(resized.expand(), BadInput) << size;
  }
  for (const std::size_t size : {std::size_t{0}, kChunkBytes}) {
    Packed resized = whole;
    resized.plain_size = size;
    EXPECT_THROW(resized.expand(), BadInput) << size;
  }
}

TEST_P(EveryCoder, SurvivesHostileIndexes) {
  const Packed whole(GetParam(), skewed_bytes(70'000));
  std::size_t refused = 0;
  for (const std::string& index : corruptions_of(whole.index)) {
    refused += expect_refused_or_repeatable([&] {
      Packed packed = whole;
      packed.index = index;
      return packed;
    });
  }
  EXPECT_GE(refused, 200);
}

TEST_P(EveryCoder, SurvivesHostileCodebooks) {
  const Packed whole(GetParam(), skewed_bytes(5000));
  std::vector<std::string> codebooks = corruptions_of(whole.codebook);
  for (const auto& sample : samples()) codebooks.push_back(Packed(GetParam(), sample.second).codebook);
  std::size_t refused = 0;
  for (const std::string& codebook : codebooks) {
    refused += expect_refused_or_repeatable([&] {
      Packed packed = whole;
      packed.receiver = coder_named(GetParam()).load(codebook);
      return packed;
    });
  }
  EXPECT_GE(refused, 190);
}

TEST(SourceCoders, HuffmanComesFirst) { EXPECT_EQ(source_coder_catalogue().front().about.name, "huffman"); }

TEST(SourceCoders, FailOnAByteThatWasNotCounted) {
  for (const char* name : {"huffman", "ans"}) {
    for (const std::size_t at : {0, 1, 50, 100}) {
      Bytes plain(101, 'a');
      const ByteCounts counts = counts_of(plain);
      plain[at] = 'b';
      EXPECT_THAT([&] { return Packed(name, plain, counts); },
                  testing::ThrowsMessage<Failure>(testing::HasSubstr("0x62")));
    }
  }
}

TEST(CountBytes, AddsWhatAPlainLoopCounts) {
  ByteCounts counts{}, expected{};
  for (const std::size_t size : {0, 1, 15, 16, 17, 1000, 100'003}) {
    for (const Bytes& bytes : {random_bytes(size), Bytes(size, 0xFF)}) {
      count_bytes(bytes, counts);
      for (const std::uint8_t byte : bytes) ++expected[byte];
      ASSERT_EQ(counts, expected) << size;
    }
  }
}

}  // namespace
}  // namespace noisewire
