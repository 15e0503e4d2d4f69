#include "common/random/generator.h"
#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using testing::HasSubstr;

std::string random_bytes(std::size_t size) {
  Dice dice{Key(size)};
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(dice.word());
  return bytes;
}

std::string encoded(const std::string& code, const std::string& data) {
  return noisewire({"encode", "--code", code}, data).out;
}

TEST(Pipes, AnyLengthRoundTripsWithNoHeader) {
  for (const char* code :
       {"none", "repetition:3", "hamming:7", "hamming:15+interleave:3", "turbo:k=41", "crc:8,k=5+conv:k=59"}) {
    for (const std::size_t size : {0, 1, 2, 5, 11, 41, 174'762, 524'287, 524'288, 524'289}) {
      const std::string data = size == 5 ? std::string("\x80\0\0\0\0", 5) : random_bytes(size);
      const Outcome decoded = noisewire({"decode", "--code", code, "--channel", "bsc:0.01"}, encoded(code, data));
      EXPECT_EQ(decoded.status, 0) << code << ", " << size << ": " << decoded.err;
      EXPECT_TRUE(decoded.out == data) << code << ", " << size;
    }
  }
}

TEST(Pipes, BytesGoMostSignificantBitFirstAndEndWithAOne) {
  EXPECT_EQ(encoded("none", "A"), "A\x80");
  EXPECT_EQ(encoded("repetition:2", "\xF0"), std::string("\xFF\x00\xC0", 3));
}

TEST(Pipes, EveryKindOfOutputIsDecoded) {
  const std::string data = random_bytes(100'000), coded = encoded("turbo:k=1024", data);
  for (const auto& [channel, growth] :
       {std::pair{"bsc:0.05", 1}, {"bec:0.3", 2}, {"awgn:esn0=0", 8}, {"rayleigh:esn0=3", 16}}) {
    const std::string noisy = noisewire({"corrupt", "--channel", channel, "--seed", "1"}, coded).out;
    EXPECT_EQ(noisy.size(), growth * coded.size());
    const Outcome decoded = noisewire({"decode", "--code", "turbo:k=1024", "--channel", channel}, noisy);
    EXPECT_TRUE(decoded.out == data) << channel;
    EXPECT_THAT(decoded.err, HasSubstr("782 frames: 782 corrected, 0 flagged"));
  }
}

TEST(Pipes, DamageThatDecodeKnowsOfIsStatus3) {
  const Words decode = {"decode", "--code", "hamming:8", "--channel", "bsc:0.01"};
  std::string coded = encoded("hamming:8", "some data");
  EXPECT_THAT(noisewire(decode, coded.substr(0, 6)).err, HasSubstr("cut short"));
  EXPECT_EQ(noisewire(decode, "").status, 3);
  coded[0] ^= 0b0001;
  coded[1] ^= 0b0011;
  const Outcome outcome = noisewire(decode, coded);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("19 frames: 1 corrected, 1 flagged"));
}

TEST(Pipes, CorruptDrawsAFreshSeedAndSaysIt) {
  const std::string zeros(1000, '\0');
  const Outcome first = noisewire({"corrupt", "--channel", "bsc:0.1"}, zeros);
  EXPECT_NE(noisewire({"corrupt", "--channel", "bsc:0.1"}, zeros).out, first.out);
  const std::string seed = std::to_string(std::stoull(first.err.substr(first.err.find("seed ") + 5)));
  EXPECT_EQ(noisewire({"corrupt", "--channel", "bsc:0.1", "--seed", seed}, zeros).out, first.out);
}

TEST(TextPipes, TakeFramesAsPeopleTypeThem) {
  EXPECT_EQ(noisewire({"encode", "--code", "hamming:7", "--text"}, "\xEF\xBB\xBF# data\r\n1000\r\n\r\n0, 0, 0, 1").out,
            "1000101\n0001011\n");
  EXPECT_EQ(noisewire({"corrupt", "--channel", "bsc:1", "--text"}, "10\n011\n").out, "01\n100\n");
  EXPECT_EQ(noisewire({"corrupt", "--channel", "bec:1", "--text"}, "10\n").out, "??\n");
  const Outcome wrong = noisewire({"encode", "--code", "hamming:7", "--text"}, "1000\r\n\r\n101\r\n");
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.err, HasSubstr("line 3 has 3 bits"));
}

TEST(TextPipes, DecodeTakesBitsErasuresSamplesAndLlrs) {
  const Words decode = {"decode", "--code", "repetition:3", "--text"};
  EXPECT_EQ(noisewire(decode, "110\n001\n").out, "1\n0\n");
  EXPECT_EQ(noisewire(decode + Words{"--channel", "bec:0.1"}, "??1\n0??\n").out, "1\n0\n");
  EXPECT_EQ(noisewire(decode, "0.0 0 -0.1\n").out, "1\n");
  EXPECT_EQ(noisewire(decode, "0.0 0 0\n").status, 3);
  // One sure value outweighs two doubtful ones.
  for (const Words& channel : {Words{}, Words{"--channel", "bsc:0.1"}, Words{"--channel", "awgn:esn0=0"}})
    EXPECT_EQ(noisewire(decode + channel, "-0.4 -0.3 2\n0.4,0.3,-2\n").out, "0\n1\n");
  const std::string samples =
      noisewire({"corrupt", "--channel", "awgn:esn0=9", "--text", "--seed", "1"}, "111\n000\n").out;
  EXPECT_EQ(noisewire(decode + Words{"--channel", "awgn:esn0=9"}, samples).out, "1\n0\n");
}

}  // namespace
}  // namespace noisewire
