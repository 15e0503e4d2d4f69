#include "common/codes/concatenation.h"

#include <gtest/gtest.h>

#include "common/noise/catalogue.h"
#include "tests/common/codes/plain_coding.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

Made<Code> make_for(const std::string& spec, const std::string& channel) {
  return make_code(spec, &*make_channel(channel, std::nullopt));
}

TEST(Chain, PadsItsLastInnerFrameAndCountsEveryBitSent) {
  const auto chain = make_code("parity:100+conv:k=102", nullptr), outer = make_code("parity:100", nullptr);
  const PlainBits info = random_bits(300, 1);
  PlainBits padded;
  for (std::size_t block = 0; block < 3; ++block) {
    for (const auto bit : encode_plain(*outer, part(info, block, 100))) padded.push_back(bit);
    padded.push_back(0);
  }
  EXPECT_EQ(encode_plain(*chain, info), encode_plain(*make_code("conv:k=102", nullptr), padded));
  EXPECT_EQ(chain->shape().rate(), 100.0 / 216);
  // Four frames of 7 bits fill seven frames of 4.
  EXPECT_EQ(make_code("hamming:7+hamming:7", nullptr)->shape(),
            (Shape{.k = 4, .n = 12, .block_frames = 4, .block_remainder = 1}));
}

TEST(Chain, PadsByAHundredthAtMost) {
  const std::vector<std::string> codes = {"none", "hamming:7+interleave:5", "crc", "conv", "turbo", "hamming:4095"};
  for (const std::string& outer : codes) {
    for (const std::string& inner : codes) {
      const double unpadded = make_code(outer, nullptr)->shape().rate() * make_code(inner, nullptr)->shape().rate();
      const double rate = make_code(fmt::format("{}+{}", outer, inner), nullptr)->shape().rate();
      EXPECT_LE(rate, unpadded * (1 + 1e-12)) << outer << "+" << inner;
      EXPECT_GE(rate, unpadded / 1.01) << outer << "+" << inner;
    }
  }
  EXPECT_THAT([] { make_code("crc:k=1e6+interleave:200+conv", nullptr); }, IsRefusedNaming("the most is"));
}

TEST(Chain, GivesOuterCodesDecodersThatSuitWhatTheyGet) {
  EXPECT_EQ(make_for("hamming+hamming", "awgn:esn0=0").spec, "hamming:n=7,decoder=hard+hamming:n=7,decoder=bayes");
  EXPECT_EQ(make_for("hamming+repetition:2", "bsc:0.1").spec, "hamming:n=7,decoder=bayes+repetition:n=2,decoder=hard");
}

TEST(Chain, FillsInTheFramesThatTheInnerDecoderFlags) {
  const auto code = make_for("hamming:7+repetition:2", "bsc:0.1");
  const PlainBits info = random_bits(12, 2);
  PlainBits received = encode_plain(*code, info);
  // Two ties in a frame, both settled wrongly: too many errors, but not too many erasures.
  received[14] ^= 1;
  received[18] ^= 1;
  EXPECT_EQ(decode_plain(*code, llrs_of(received)), (Answers{info, PlainBits(3)}));
  EXPECT_NE(decode_plain(*make_for("hamming:7,decoder=hard+repetition:2", "bsc:0.1"), llrs_of(received)).info, info);
}

TEST(Chain, ErasesOnlyFramesWhoseSymbolsAreMostlyWrong) {
  const Shape packet = {.k = 256, .n = 288};
  EXPECT_TRUE(erasing_helps(8, {.k = 8, .n = 9}, nullptr));
  EXPECT_FALSE(erasing_helps(8, packet, &*make_channel("bsc:1e-3", std::nullopt)));
  EXPECT_FALSE(erasing_helps(8, packet, &*make_channel("burst:ber=1e-3,length=20", std::nullopt)));
  EXPECT_TRUE(erasing_helps(8, packet, &*make_channel("burst:ber=1e-3,length=2000", std::nullopt)));
  EXPECT_FALSE(erasing_helps(1, packet, &*make_channel("burst:ber=1e-3,length=2000", std::nullopt)));
}

TEST(Chain, StepsItsInnerDecoderAndClaimsNoFormula) {
  const auto channel = make_channel("awgn:esn0=-4", std::nullopt);
  const auto chain = make_code("crc:8,k=95+turbo:k=104", &*channel), inner = make_code("turbo:k=104", &*channel);
  const Heard heard = send_plain(*channel, encode_plain(*chain, random_bits(std::size_t{95} * 40, 3)), 4);
  Answers expected = decode_plain(*chain, heard.llrs, heard.unit);
  expected.extrinsic = step_plain(*inner, heard.llrs, heard.unit).extrinsic;
  EXPECT_EQ(step_plain(*chain, heard.llrs, heard.unit), expected);
  EXPECT_EQ(make_code("turbo+conv", nullptr)->make_stepped_decoder(), nullptr);
  EXPECT_FALSE(make_code("hamming+hamming", &*channel)->exact_rates(*channel, 1).fer);
}

}  // namespace
}  // namespace noisewire
