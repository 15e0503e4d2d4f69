#include "common/codes/ldpc/solver.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "common/bits/bits.h"
#include "common/support/errors.h"

namespace noisewire::ldpc {
namespace {

using Words = std::vector<std::uint64_t>;

/// A gap that costs next to nothing, to set up or to encode.
constexpr std::size_t kNarrowGap = 1024;

/// By custom the last columns are the parity bits, so that is tried first.
Triangle choose_triangle(const Matrix& matrix) {
  Triangle customary(matrix, matrix.columns - std::min(matrix.columns, matrix.rows.size()));
  if (customary.leftover.size() <= kNarrowGap) return customary;
  Triangle free(matrix, 0);
  return free.leftover.size() < customary.leftover.size() ? std::move(free) : std::move(customary);
}

/// For each 64 leftover rows, a word per column: the rows that it upsets once the pivots have followed it.
std::vector<Words> effects_on_gap(const Triangle& triangle, std::size_t columns) {
  std::vector<Words> bands(divide_up(triangle.leftover.size(), 64), Words(columns));
  for (std::size_t row = 0; row < triangle.leftover.size(); ++row)
    for (const std::uint32_t column : triangle.leftover[row]) bands[row / 64][column] ^= std::uint64_t{1} << (row % 64);
  for (Words& band : bands) {
    for (std::size_t step = triangle.pivots.size(); step-- > 0;) {
      const std::uint64_t effect = std::exchange(band[triangle.pivots[step]], 0);
      for (const std::uint32_t column : triangle.sources[step]) band[column] ^= effect;
    }
  }
  return bands;
}

/// Gauss-Jordan elimination that takes columns one at a time, and so never touches those that it does not need.
/// It keeps sums of the rows: each kept column upsets its own sum alone, and no open sum.
class Elimination {
 public:
  explicit Elimination(std::size_t rows) {
    for (std::size_t row = 0; row < rows; ++row)
      open_.emplace_back(divide_up(rows, 64))[row / 64] = std::uint64_t{1} << (row % 64);
  }

  const std::vector<Words>& sums() const { return kept_; }

  /// Keeps a column if it is independent of those kept before.
  bool keep(const Words& column) {
    if (std::ranges::all_of(column, std::logical_not())) return false;
    const auto found = std::ranges::find_if(open_, [&](const Words& sum) { return upsets(column, sum); });
    if (found == open_.end()) return false;
    Words own = std::move(*found);
    const auto untried = open_.erase(found);
    const auto clear = [&](Words& sum) {
      if (upsets(column, sum)) std::ranges::transform(sum, own, sum.begin(), std::bit_xor());
    };
    std::for_each(untried, open_.end(), clear);
    std::ranges::for_each(kept_, clear);
    kept_.push_back(std::move(own));
    return true;
  }

 private:
  static bool upsets(const Words& column, const Words& sum) {
    return __builtin_parityll(std::inner_product(column.begin(), column.end(), sum.begin(), std::uint64_t{0},
                                                 std::bit_xor(), std::bit_and())) != 0;
  }

  std::vector<Words> open_, kept_;
};

}  // namespace

Solver::Solver(const Matrix& matrix) : triangle_(choose_triangle(matrix)) {
  const std::size_t gap = triangle_.leftover.size();
  if (gap > kMaxGap) {
    throw BadInput("the matrix is too dense to encode: {} of its checks need dense elimination, and the most is {}",
                   gap, kMaxGap);
  }
  std::vector<bool> is_pivot(matrix.columns);
  for (const std::uint32_t pivot : triangle_.pivots) is_pivot[pivot] = true;

  const std::vector<Words> bands = effects_on_gap(triangle_, matrix.columns);
  Elimination elimination(gap);
  Words effect(bands.size());
  for (std::size_t column = matrix.columns; column-- > 0;) {
    if (is_pivot[column]) continue;
    std::ranges::transform(bands, effect.begin(), [=](const Words& band) { return band[column]; });
    (elimination.keep(effect) ? gap_columns_ : info_columns_).push_back(column);
  }
  std::ranges::reverse(info_columns_);
  for (std::size_t byte = 0; byte < bytes_for(gap); ++byte)
    for (const Words& sum : elimination.sums()) inverse_.push_back(sum[byte / 8] >> (8 * (byte % 8)));
}

void Solver::complete(std::uint64_t* words, Words& scratch) const {
  for (const std::uint32_t column : gap_columns_) words[column] = 0;
  triangle_.substitute<1>(words);
  if (gap_columns_.empty()) return;

  // Eight rows at a time, through a table of all their sums.
  scratch.assign(gap_columns_.size(), 0);
  std::array<std::uint64_t, 256> sums{};
  const std::uint8_t* choice = inverse_.data();
  for (std::size_t first = 0; first < triangle_.leftover.size(); first += 8) {
    for (std::size_t row = first, filled = 1; row < std::min(first + 8, triangle_.leftover.size());
         ++row, filled *= 2) {
      const std::uint64_t upset = parities<1>(triangle_.leftover[row], words);
      for (std::size_t at = 0; at < filled; ++at) sums[filled + at] = sums[at] ^ upset;
    }
    for (std::uint64_t& word : scratch) word ^= sums[*choice++];
  }
  for (std::size_t at = 0; at < gap_columns_.size(); ++at) words[gap_columns_[at]] = scratch[at];
  triangle_.substitute<1>(words);
}

}  // namespace noisewire::ldpc
