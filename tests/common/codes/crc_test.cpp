#include <gtest/gtest.h>

#include <boost/crc.hpp>

#include "common/codes/crc_register.h"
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
  const Bits data = space.take(plain.size());
  BitWriter writer(data);
  for (const auto bit : plain) writer.put(bit, 1);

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

}  // namespace
}  // namespace noisewire
