#include "common/random/biased_bits.h"

#include "common/bits/bit_ops.h"
#include "tests/support/goodness_of_fit.h"

namespace noisewire {
namespace {

template <typename Visit>
void for_sheets(double chance, int count, Visit visit) {
  const BiasedBits law(chance);
  Generator generator(Key(11));
  Buffer<std::uint16_t> scratch;
  BiasedBits::Sheet sheet;
  for (int drawn = 0; drawn < count; ++drawn) {
    law.draw(generator, scratch, sheet);
    visit(sheet.bits());
  }
}

TEST(BiasedBits, TablesImplyTheChanceAskedFor) {
  EXPECT_EQ(BiasedBits(0).implied_chance(), 0);
  EXPECT_EQ(BiasedBits(1).implied_chance(), 1);
  for (int step = 0; step <= 300; ++step) {
    const double chance = std::pow(10, -step / 20.0);
    // The count of darts in a sheet has its chances rounded to 2^-63.
    EXPECT_NEAR(BiasedBits(chance).implied_chance(), chance, chance * 1e-13 + 0x1p-63 / BiasedBits::kSheetBits * 4);
  }
}

TEST(BiasedBits, BytesHaveTheLawOfEightIndependentBits) {
  for (const double chance : {1e-4, 0.01, 0.03, 0.06, 0.1, 0.25, 0.3, 0.49, 0.5, 0.83, 0.999}) {
    std::vector<double> counts(256), law(256);
    for (unsigned byte = 0; byte < law.size(); ++byte)
      law[byte] = std::pow(chance, std::popcount(byte)) * std::pow(1 - chance, 8 - std::popcount(byte));
    for_sheets(chance, 300, [&](ConstBits bits) {
      for (const std::uint8_t byte : bits.bytes()) ++counts[byte];
    });
    EXPECT_TRUE(FollowLaw(counts, law)) << chance;
  }
}

TEST(BiasedBits, OnesInASheetAreBinomial) {
  constexpr double kBits = BiasedBits::kSheetBits;
  for (const double chance : {1e-6, 1e-4, 0.008}) {
    std::vector<double> counts(1000), law = {std::pow(1 - chance, kBits)};
    for (std::size_t ones = 1; ones < counts.size(); ++ones)
      law.push_back(law.back() * (kBits + 1 - ones) / ones * chance / (1 - chance));
    for_sheets(chance, 20'000, [&](ConstBits bits) { ++counts.at(count_ones(bits)); });
    EXPECT_TRUE(FollowLaw(counts, law)) << chance;
  }
}

}  // namespace
}  // namespace noisewire
