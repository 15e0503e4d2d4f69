#include "common/theory/shannon.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

namespace noisewire {
namespace {

TEST(BinaryEntropy, GivesTheCapacitiesOfTheBsc) {
  EXPECT_NEAR(1 - binary_entropy(0.01), 0.919207, 5e-7);
  EXPECT_NEAR(1 - binary_entropy(0.1), 0.531004, 5e-7);
  EXPECT_NEAR(1 - binary_entropy(0.11), 0.500084, 5e-7);
}

TEST(BinaryEntropy, IsExactAtAndNearTheEnds) {
  EXPECT_EQ(binary_entropy(0), 0);
  EXPECT_EQ(binary_entropy(1), 0);
  EXPECT_DOUBLE_EQ(binary_entropy(0.5), 1);
  EXPECT_NEAR(binary_entropy(1e-300) / 1e-300, std::log2(std::numbers::e * 1e300), 1e-10);
}

TEST(BerFloor, IsZeroUpToCapacityAndOneHalfWithoutAny) {
  EXPECT_EQ(ber_floor(0.4, 0.5), 0);
  EXPECT_EQ(ber_floor(0.5, 0.5), 0);
  EXPECT_EQ(ber_floor(0.5, 0), 0.5);
}

TEST(BerFloor, IsTheFlipProbabilityAtRateOne) {
  for (const double p : {1e-9, 1e-3, 0.1, 0.49}) EXPECT_NEAR(ber_floor(1, 1 - binary_entropy(p)) / p, 1, 1e-8);
}

TEST(BerFloor, MatchesHammingsRateOnTheBsc) { EXPECT_NEAR(ber_floor(4.0 / 7, 0.531004), 0.00851, 5e-6); }

TEST(EntropyOf, MatchesKnownCounts) {
  using Counts = std::vector<std::uint64_t>;
  EXPECT_NEAR(entropy_of(Counts{5, 2, 2, 1, 1}), 2.040373, 5e-7);  // ELEVENELVES
  EXPECT_NEAR(entropy_of(Counts{4, 2, 3, 0, 2, 4, 0, 0, 2, 1, 1}) * std::numbers::ln2, 1.968382408728, 1e-12);
  EXPECT_EQ(entropy_of(Counts{}), 0);
  EXPECT_EQ(entropy_of(Counts{0, 7}), 0);
  EXPECT_EQ(entropy_of(Counts{UINT64_MAX, UINT64_MAX}), 1);
}

}  // namespace
}  // namespace noisewire
