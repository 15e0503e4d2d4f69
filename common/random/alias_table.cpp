#include "common/random/alias_table.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace noisewire {

std::vector<AliasColumn> alias_columns(std::vector<std::uint64_t> masses, std::uint64_t height) {
  std::vector<AliasColumn> columns(masses.size());
  std::vector<std::size_t> light, heavy;
  for (std::size_t index = 0; index < masses.size(); ++index) {
    columns[index].alias = index;
    (masses[index] < height ? light : heavy).push_back(index);
  }
  while (!light.empty()) {
    const std::size_t taker = light.back(), giver = heavy.back();
    light.pop_back();
    columns[taker] = {.keep = masses[taker], .alias = giver};
    masses[giver] -= height - masses[taker];
    if (masses[giver] < height) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
  return columns;
}

AliasTable::AliasTable(std::span<const double> weights) : index_mask_(std::bit_ceil(weights.size()) - 1) {
  constexpr std::uint64_t kWhole = std::uint64_t{1} << 63;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<std::uint64_t> masses(index_mask_ + 1);
  std::ranges::transform(weights, masses.begin(), [&](double weight) {
    return static_cast<std::uint64_t>(std::round(weight / total * 0x1p63));
  });
  // The largest mass absorbs the rounding, which leaves the tails their precision.
  *std::ranges::max_element(masses) += kWhole - std::accumulate(masses.begin(), masses.end(), std::uint64_t{0});
  columns_ = alias_columns(masses, kWhole / masses.size());
  for (AliasColumn& column : columns_) column.keep *= 2 * columns_.size();
}

std::vector<double> AliasTable::chances() const {
  const std::uint64_t count = columns_.size(), height = (std::uint64_t{1} << 63) / count;
  std::vector<double> chances(count);
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint64_t kept = columns_[index].keep / (2 * count);
    chances[index] += kept * 0x1p-63;
    chances[columns_[index].alias] += (height - kept) * 0x1p-63;
  }
  return chances;
}

}  // namespace noisewire
