#include <gtest/gtest.h>

#include <cmath>

#include "common/compression/side_information.h"
#include "tests/common/compression/samples.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

double information_bits(const Bytes& plain) {
  double bits = 0;
  for (const std::uint64_t count : counts_of(plain))
    if (count > 0) bits += count * std::log2(static_cast<double>(plain.size()) / count);
  return bits;
}

TEST(Ans, ComesCloseToTheEntropyBelowABitAByte) {
  Bytes sparse = random_bytes(kChunkBytes);
  Dice dice{Key(3)};
  for (std::uint8_t& byte : sparse) byte = dice.below(20) == 0 ? byte : 0;
  for (const Bytes& plain : {sparse, skewed_bytes(kChunkBytes), random_bytes(kChunkBytes)}) {
    const Packed packed("ans", plain);
    EXPECT_GE(packed.payload_bits, information_bits(plain));
    EXPECT_LE(packed.payload_bits, 1.02 * information_bits(plain));
  }
  EXPECT_LT(Packed("ans", sparse).payload_bits, sparse.size());
}

TEST(Ans, SpendsOnlyItsStatesOnOneRepeatedByte) { EXPECT_EQ(Packed("ans", Bytes(16384, 'a')).payload_bits, 4 * 40); }

TEST(Ans, RefusesSharesThatDoNotAddUp) {
  EXPECT_THAT([] { coder_named("ans").load(write_codebook({32768, 1})); }, IsRefusedNaming("32769 slots"));
}

}  // namespace
}  // namespace noisewire
