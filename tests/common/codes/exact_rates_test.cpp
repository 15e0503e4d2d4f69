#include <gtest/gtest.h>

#include <cmath>

#include "common/noise/catalogue.h"
#include "tests/common/codes/plain_coding.h"

namespace noisewire {
namespace {

constexpr const char* kGilbert = "gilbert:p=0.01,r=0.1,good=0.001,bad=0.3";

ExactRates exact(const std::string& code_spec, const std::string& channel_spec) {
  const auto channel = make_channel(channel_spec, make_code(code_spec, nullptr)->shape().rate());
  return make_code(code_spec, &*channel)->exact_rates(*channel, 1);
}

void expect_close(std::optional<double> value, double expected, double share = 1e-9) {
  EXPECT_NEAR(value.value_or(-1), expected, share * expected);
}

/// Runs the real decoder on every pattern of flips.
void expect_matches_decoder(const std::string& code_spec, const std::string& channel_spec, std::size_t depth = 1) {
  SCOPED_TRACE(fmt::format("{} at depth {} on {}", code_spec, depth, channel_spec));
  const auto channel = make_channel(channel_spec, std::nullopt);
  const auto code = make_code(code_spec, &*channel);
  const std::size_t k = code->shape().k, n = code->shape().n, patterns = std::size_t{1} << n;
  const PlainBits flips = every_word(n), info = random_bits(patterns * k, 1);
  const Heard one_bit = send_plain(*channel, {0}, 1);
  const double unit = one_bit.unit * std::abs(one_bit.llrs[0]) / Llrs::kTypical;
  const PlainBits wrong = added(decode_plain(*code, llrs_of(added(encode_plain(*code, info), flips)), unit).info, info);
  double ber = 0, fer = 0;
  for (std::size_t pattern = 0; pattern < patterns; ++pattern) {
    const double chance = chance_of(channel->error_chain(), part(flips, pattern, n), 1, depth);
    const double share_wrong = share_of_ones(part(wrong, pattern, k));
    ber += chance * share_wrong;
    fer += share_wrong > 0 ? chance : 0;
  }
  const ExactRates rates = exact(fmt::format("{}+interleave:{}", code_spec, depth), channel_spec);
  expect_close(rates.ber, ber);
  expect_close(rates.fer, fer);
}

TEST(ExactRates, MatchTheDecodersOnEveryPatternOfFlips) {
  for (const std::string code : {"parity:1", "parity:5", "repetition:1", "repetition:2", "repetition:5", "repetition:6",
                                 "hamming:7", "hamming:8", "hamming:15", "hamming:16"}) {
    for (const char* channel : {"bsc:1e-40", "bsc:0.03", "bsc:0.3"}) {
      expect_matches_decoder(code, channel);
      expect_matches_decoder(code + ",decoder=bayes", channel);
    }
    expect_matches_decoder(code, kGilbert);
    expect_matches_decoder(code, "burst:ber=0.01,length=20", 5);
  }
  for (const char* channel : {"bsc:0", "bsc:0.5", "bsc:0.9", "bsc:1", "gilbert:p=1,r=1,good=0.01,bad=0.2",
                              "gilbert:p=0.9,r=0.7,good=1,bad=0.2"}) {
    for (const std::size_t depth : {1, 2, 3}) {
      expect_matches_decoder("none", channel, depth);
      expect_matches_decoder("hamming:8", channel, depth);
    }
  }
}

TEST(ExactRates, FollowBayesWhereItStopsCorrecting) {
  for (int percent = 1; percent <= 50; ++percent)
    for (const char* code : {"hamming:7,decoder=bayes", "hamming:8,decoder=bayes"})
      expect_matches_decoder(code, fmt::format("bsc:{}%", percent));
}

TEST(ExactRates, MatchKnownValues) {
  expect_close(exact("repetition:2", "bsc:0.1").ber, 0.1);
  expect_close(exact("repetition:3", "bsc:0.1").ber, 0.028);
  expect_close(exact("repetition:5", "bsc:0.1").ber, 0.00856);
  expect_close(exact("repetition:61", "bsc:0.1").ber, 1.100e-15, 5e-4);
  expect_close(exact("repetition:63", "bsc:0.1").ber, 3.900e-16, 2e-4);
  expect_close(exact("hamming:7", "bsc:0.1").ber, 0.06688);
  expect_close(exact("hamming:7", "bsc:0.1").fer, 0.1496944);
  expect_close(exact("hamming:7", "bsc:0.01").ber, 8.74299e-4, 1e-6);
  expect_close(exact("hamming:7", "bsc:0.01").fer, 2.03104e-3, 3e-6);
  expect_close(exact("hamming:7", kGilbert).fer, 0.055369, 1e-5);
  for (const char* code : {"none", "repetition:3"})
    expect_close(exact(code, "awgn:ebn0=4").ber, std::erfc(std::pow(10, 0.2)) / 2);
}

TEST(ExactRates, KeepTheirPrecisionWhenTiny) {
  // Only the fewest flips that do harm matter: a pair, which a plain code makes three and an extended one leaves.
  const auto pairs = [](double n) { return n * (n - 1) / 2 * 1e-300; };
  expect_close(exact("hamming:65535", "bsc:1e-150").fer, pairs(65535));
  expect_close(exact("hamming:65535", "bsc:1e-150").ber, pairs(65535) * 3 / 65535);
  expect_close(exact("hamming:65536", "bsc:1e-150").fer, pairs(65536) - pairs(17));
  expect_close(exact("hamming:65536", "bsc:1e-150").ber, pairs(65536) * 2 / 65536);
  expect_close(exact("repetition:3", "bsc:1e-150").ber, pairs(3));
  expect_close(exact("parity:1000", "bsc:1e-300").fer, 1e-297);
}

TEST(ExactRates, OfBurstsSpreadFarApartAreThoseOfIndependentFlips) {
  for (const std::string code : {"hamming:127", "hamming:256", "hamming:1023"}) {
    const ExactRates spread = exact(code + "+interleave:4096", "burst:ber=0.002,length=5");
    expect_close(spread.ber, *exact(code, "bsc:0.002").ber);
    expect_close(spread.fer, *exact(code, "bsc:0.002").fer);
  }
}

TEST(ExactRates, AreAbsentWithoutAFormula) {
  EXPECT_FALSE(exact("hamming:7", "awgn:4").fer);
  EXPECT_FALSE(exact("hamming:4095", kGilbert).ber);
  EXPECT_FALSE(exact("repetition:3,decoder=bayes", kGilbert).fer);
  EXPECT_FALSE(exact("hamming:7+interleave:kind=random", kGilbert).fer);
  EXPECT_FALSE(exact("hamming:7+interleave:2+interleave:3", kGilbert).fer);
  EXPECT_EQ(exact("hamming:7+interleave:kind=random", "bsc:0.1").fer, exact("hamming:7", "bsc:0.1").fer);
}

TEST(ExactRates, MatchSimulatedRepetitionOnAwgn) {
  const PlainBits info = random_bits(500'000, 2);
  for (const char* spec : {"repetition:2", "repetition:5", "repetition:5,decoder=hard"}) {
    const auto channel = make_channel("awgn:esn0=-3", std::nullopt);
    const auto code = make_code(spec, &*channel);
    const ExactRates rates = code->exact_rates(*channel, 1);
    const Heard heard = send_plain(*channel, encode_plain(*code, info), 3);
    const double ber = share_of_ones(added(decode_plain(*code, heard.llrs, heard.unit).info, info));
    EXPECT_NEAR(ber, *rates.ber, 5 * std::sqrt(*rates.ber / info.size()) + rates.rounding * *rates.ber) << spec;
  }
}

TEST(SmallCodes, ChooseTheirDecoderByWhatArrives) {
  EXPECT_EQ(make_code("parity", &*make_channel(kGilbert, 1)).spec, "parity:k=7,decoder=hard");
  EXPECT_EQ(make_code("parity", &*make_channel("awgn:4", 1)).spec, "parity:k=7,decoder=bayes");
  EXPECT_EQ(make_code("parity", nullptr).spec, "parity:k=7");
}

}  // namespace
}  // namespace noisewire
