#include <gtest/gtest.h>

#include "tests/common/compression/samples.h"

namespace noisewire {
namespace {

TEST(Zstd, FindsRepeatsThatCountsCannotShow) {
  const Bytes phrase = random_bytes(1000);
  Bytes plain;
  for (int copy = 0; copy < 50; ++copy) plain.insert(plain.end(), phrase.begin(), phrase.end());
  EXPECT_LT(Packed("zstd", plain).payload.size(), 2 * phrase.size());
}

TEST(Zstd, FillsAFrameThatFailsWithZeros) {
  Bytes plain = skewed_bytes(100'000);
  Packed packed("zstd", plain);
  packed.payload[0] ^= 0x80;
  std::fill_n(plain.begin(), 65536, 0);
  EXPECT_TRUE(packed.expand() == plain);
}

}  // namespace
}  // namespace noisewire
