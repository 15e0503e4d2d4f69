#include <gtest/gtest.h>

#include <algorithm>

#include "tests/common/codes/plain_coding.h"
#include "tests/support/refusal.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

/// A code's definition, a frame at a time. A decoder's one flag follows its data.
struct Reference {
  std::function<PlainBits(PlainBits)> encode, decode;
};

std::size_t ones(const PlainBits& bits) { return std::ranges::count(bits, 1); }

void expect_matches(const std::string& spec, const Reference& reference, std::size_t channel_bits = 20'000) {
  SCOPED_TRACE(spec);
  const auto code = make_code(spec, nullptr);
  const std::size_t k = code->shape().k, n = code->shape().n, frames = (channel_bits / n + 2) | 1;
  const PlainBits info = random_bits(frames * k, n);
  const PlainBits flips = random_bits(frames * n, 1, k == 1 ? 0.45 : 1.3 / n);
  PlainBits coded;
  Answers answers;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const PlainBits word = reference.encode(part(info, frame, k));
    const PlainBits guess = reference.decode(added(word, part(flips, frame, n)));
    coded.insert(coded.end(), word.begin(), word.end());
    answers.info.insert(answers.info.end(), guess.begin(), guess.end() - 1);
    answers.flags.push_back(guess.back());
  }
  const PlainLlrs received = llrs_of(added(coded, flips));
  on_every_target([&] {
    EXPECT_EQ(encode_plain(*code, info), coded);
    EXPECT_EQ(decode_plain(*code, received), answers);
  });
}

TEST(Parity, MatchesItsDefinition) {
  const Reference parity = {[](PlainBits bits) {
                              bits.push_back(ones(bits) % 2);
                              return bits;
                            },
                            [](PlainBits bits) {
                              bits.back() = ones(bits) % 2;
                              return bits;
                            }};
  for (const int k : {1, 2, 3, 7, 8, 31, 63, 64, 100, 255, 256, 511, 512, 1000, 4096})
    expect_matches(fmt::format("parity:{}", k), parity);
  expect_matches("parity:5", parity, 300'000);
}

TEST(Repetition, MatchesItsDefinition) {
  const auto majority = [](const PlainBits& bits) {
    const bool tie = 2 * ones(bits) == bits.size();
    return PlainBits{tie ? bits.back() == 0 : 2 * ones(bits) > bits.size(), tie};
  };
  for (const std::size_t n :
       {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 16, 17, 18, 31, 32, 33, 64, 65, 101, 128, 129, 130, 1023})
    expect_matches(fmt::format("repetition:{}", n), {[n](PlainBits bit) { return PlainBits(n, bit[0]); }, majority});
}

Reference hamming_reference(std::size_t m, bool extended) {
  std::vector<std::size_t> labels = {5, 3, 7, 6};
  for (std::size_t label = 9; label < 1U << m; ++label)
    if (!std::has_single_bit(label)) labels.push_back(label);
  const std::size_t k = labels.size();
  for (std::size_t check = 0; check < m; ++check) labels.push_back(1U << check);
  const auto syndrome = [labels](const PlainBits& bits) {
    std::size_t sum = 0;
    for (std::size_t at = 0; at < std::min(bits.size(), labels.size()); ++at) sum ^= bits[at] * labels[at];
    return sum;
  };
  return {[=](PlainBits bits) {
            const std::size_t checks = syndrome(bits);
            for (std::size_t check = 0; check < m; ++check) bits.push_back((checks >> check) & 1);
            if (extended) bits.push_back(ones(bits) % 2);
            return bits;
          },
          [=](PlainBits bits) {
            const std::size_t label = syndrome(bits);
            const bool flagged = extended && label != 0 && ones(bits) % 2 == 0;
            if (label != 0 && !flagged) bits[std::ranges::find(labels, label) - labels.begin()] ^= 1;
            bits.resize(k);
            bits.push_back(flagged ? 1 : 0);
            return bits;
          }};
}

TEST(Hamming, MatchesItsDefinitionAtEverySize) {
  for (std::size_t m = 3; m <= 16; ++m) {
    expect_matches(fmt::format("hamming:{}", (1 << m) - 1), hamming_reference(m, false));
    expect_matches(fmt::format("hamming:{}", 1 << m), hamming_reference(m, true));
  }
  expect_matches("hamming:8", hamming_reference(3, true), 300'000);
}

TEST(Hamming, HasMacKaysGenerator) {
  EXPECT_EQ(encode_plain(*make_code("hamming:7", nullptr), bits_of("1000010000100001")),
            bits_of("1000101010011000101110001011"));
}

TEST(Hamming, ExtendedCodesCorrectEveryFlipAndFlagEveryPair) {
  for (const std::size_t n : {8, 16, 64}) {
    const auto code = make_code(fmt::format("hamming:{}", n), nullptr);
    const std::size_t k = code->shape().k;
    const PlainBits info = random_bits(n * n * k, 2);
    PlainBits flips(n * n * n);
    for (std::size_t pair = 0; pair < n * n; ++pair) flips[pair * n + pair / n] = flips[pair * n + pair % n] = 1;
    const Answers answers = decode_plain(*code, llrs_of(added(encode_plain(*code, info), flips)));
    for (std::size_t pair = 0; pair < n * n; ++pair) {
      const bool single = pair / n == pair % n;
      ASSERT_EQ(answers.flags[pair], single ? 0 : 1);
      ASSERT_TRUE(!single || part(answers.info, pair, k) == part(info, pair, k));
    }
  }
}

TEST(Hamming, ReadsTextbookNamesAndRefusesOtherSizes) {
  EXPECT_EQ(make_code("Hamming:7,4", nullptr).spec, "hamming:n=7");
  EXPECT_EQ(make_code("hamming:16,11,decoder=bayes", nullptr).spec, "hamming:n=16,decoder=bayes");
  EXPECT_THAT([] { make_code("hamming:14", nullptr); }, IsRefusedNaming("8 and 15"));
  EXPECT_THAT([] { make_code("hamming:15,10", nullptr); }, IsRefusedNaming("it is 11"));
  EXPECT_THAT([] { make_code("hamming:131071", nullptr); }, IsRefusedNaming("65536"));
}

}  // namespace
}  // namespace noisewire
