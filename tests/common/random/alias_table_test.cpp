#include "common/random/alias_table.h"

#include <gtest/gtest.h>

namespace noisewire {
namespace {

/// The share of words that yield each index, found from `draw` alone by bisecting each column.
std::vector<double> chances_by_search(const AliasTable& table, std::uint64_t columns) {
  const std::uint64_t height = (std::uint64_t{1} << 63) / columns * 2;
  std::vector<double> chances(columns);
  for (std::uint64_t column = 0; column < columns; ++column) {
    const auto drawn = [&](std::uint64_t level) { return table.draw(level * columns + column); };
    std::uint64_t kept = 0;
    for (std::uint64_t step = height / 2; step > 0; step /= 2)
      if (drawn(kept + step - 1) == column) kept += step;
    chances[column] += kept * 0x1p-64;
    chances[drawn(height - 1)] += (height - kept) * 0x1p-64;
  }
  return chances;
}

TEST(AliasTable, DrawsEachIndexWithItsWeightHoweverSmall) {
  const std::vector<double> weights = {1, 0, 3e-15, 2.5, 0.5, 1e-9, 4 - 1e-9};
  const AliasTable table(weights);
  const std::vector<double> found = chances_by_search(table, 8), stated = table.chances();
  for (std::size_t index = 0; index < found.size(); ++index) {
    const double exact = index < weights.size() ? weights[index] / 8 : 0;
    EXPECT_NEAR(found[index], exact, exact * 1e-14 + 0x1p-64) << index;
    EXPECT_DOUBLE_EQ(found[index], stated[index]) << index;
  }
}

TEST(AliasTable, DrawsACertainIndexFromEveryWord) {
  for (const std::uint64_t word : {std::uint64_t{0}, std::uint64_t{1}, ~std::uint64_t{0}}) {
    EXPECT_EQ(AliasTable(std::vector{2.0}).draw(word), 0);
    EXPECT_EQ(AliasTable(std::vector{0.0, 5.0, 0.0}).draw(word), 1);
  }
}

}  // namespace
}  // namespace noisewire
