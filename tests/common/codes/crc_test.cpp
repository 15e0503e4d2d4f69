#include <gtest/gtest.h>

#include <boost/crc.hpp>
#include <cmath>

#include "common/codes/crc_register.h"
#include "common/noise/catalogue.h"
#include "tests/common/codes/plain_coding.h"

namespace noisewire {
namespace {

std::uint32_t reflected(std::uint32_t value, std::size_t bits) {
  std::uint32_t result = 0;
  for (std::size_t at = 0; at < bits; ++at) result = 2 * result + ((value >> at) & 1);
  return result;
}

TEST(CrcRegister, GivesTheCataloguesCheckValues) {
  BitBuffer space;
  const Bits digits = space.take(72);
  std::ranges::copy(std::string_view("123456789"), digits.data);
  // These two take each byte lowest bit first, and the others highest bit first.
  EXPECT_EQ(CrcRegister(standard_crc(32)).check_of(digits, 0, 72), 0xCBF43926);
  EXPECT_EQ(CrcRegister(kCastagnoliCrc).check_of(digits, 0, 72), 0xE3069283);
  for (std::uint8_t& byte : digits.bytes()) byte = reflected(byte, 8);
  for (const auto& [bits, check] : {std::pair{8, 0xF4U}, {16, 0x31C3}, {24, 0xCDE703}})
    EXPECT_EQ(reflected(CrcRegister(standard_crc(bits)).check_of(digits, 0, 72), bits), check);
}

template <std::size_t kBits>
void expect_as_boost(const CrcRule& rule) {
  const PlainBits plain = random_bits(300, kBits);
  BitBuffer space;
  const ConstBits data = pack(plain, space);

  const CrcRegister crc(rule);
  const std::uint32_t ones = rule.inverted ? low_bits(kBits) : 0;
  for (std::size_t first = 0; first < 9; ++first) {
    boost::crc_basic<kBits> expected(rule.polynomial, ones, ones, false, true);
    for (std::size_t count = 0; first + count < plain.size(); ++count) {
      ASSERT_EQ(crc.check_of(data, first, count), expected.checksum()) << first << " " << count;
      expected.process_bit(plain[first + count] != 0);
    }
  }
}

TEST(CrcRegister, MatchesBoostAtEveryOffsetAndLength) {
  expect_as_boost<8>(standard_crc(8));
  expect_as_boost<11>({.bits = 11, .polynomial = 0x621});
  expect_as_boost<24>(standard_crc(24));
  expect_as_boost<32>(kCastagnoliCrc);
}

TEST(Crc, SendsTheDataAndThenTheCheckFromItsHighestPower) {
  // x^8 and x^9 modulo x^8 + x^2 + x + 1.
  EXPECT_EQ(encode_plain(*make_code("crc:8,k=2", nullptr), bits_of("0110")), bits_of("01000001111000001110"));
}

TEST(Crc, FlagsEveryBurstAsLongAsItsCheckAndCorrectsNothing) {
  for (const std::string bits : {"8", "16", "24", "32", "32c"}) {
    const auto code = make_code("crc:k=123,bits=" + bits, nullptr);
    const std::size_t k = code->shape().k, n = code->shape().n, frames = k + 2;
    const PlainBits info = random_bits(frames * k, 1), burst = random_bits(frames * n, 2);
    PlainBits received = encode_plain(*code, info);
    Answers expected{.flags = PlainBits(frames, 1)};
    expected.flags.back() = 0;
    for (std::size_t frame = 0; frame <= k; ++frame) {
      const std::size_t first = frame * n + frame;
      for (std::size_t at = first; at < first + n - k; ++at) received[at] ^= at == first ? 1 : burst[at];
    }
    for (std::size_t at = 0; at < received.size(); ++at)
      if (at % n < k) expected.info.push_back(received[at]);
    EXPECT_EQ(decode_plain(*code, llrs_of(received)), expected) << bits;
  }
}

TEST(Crc, LosesAFrameWhereAnyDataBitFlips) {
  const ExactRates exact = make_code("crc:k=100", nullptr)->exact_rates(*make_channel("bsc:0.01", std::nullopt), 1);
  EXPECT_EQ(exact.ber, 0.01);
  EXPECT_NEAR(exact.fer.value_or(0), 1 - std::pow(0.99, 100), 1e-12);
}

}  // namespace
}  // namespace noisewire
