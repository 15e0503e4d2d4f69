#include "common/codes/ldpc/construction.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/bits/bits.h"
#include "common/codes/ldpc/growth.h"

namespace noisewire::ldpc {
namespace {

/// Below these, the base of a lifted matrix would be too small for good degrees.
constexpr std::size_t kLeastLiftedBits = 2048, kLeastLiftedChecks = 10 * kLift;

/// The sizes of the matrix, in blocks.
struct Base {
  explicit Base(const Shape& shape)
      : lift(shape.n >= kLeastLiftedBits && shape.n - shape.k >= kLeastLiftedChecks ? kLift : 1),
        info_columns(divide_up(shape.k, lift)),
        rows(divide_up(shape.n - shape.k, lift)),
        chain_rows((shape.n - shape.k) / lift) {}

  /// Neighbours in the chain lie far apart, so that the decoder need not wait for one row to start the next.
  std::uint32_t row_of_link(std::size_t link) const { return link / 2 + link % 2 * divide_up(chain_rows, 2); }

  std::size_t lift, info_columns, rows, chain_rows;
};

/// Most information columns have three checks. A few heavy ones start the decoding, and so set the threshold.
/// Their degree and count are fitted to measured waterfalls: longer codes gain from fewer and heavier ones.
Indices planned_degrees(const Shape& shape, const Base& base) {
  const double rate = std::min(shape.rate(), 0.5);
  const std::size_t for_length = 2 * std::bit_width(shape.n - shape.k) - 9, for_rate = std::lround(6 + 28 * rate);
  const std::size_t heavy = std::min({std::max<std::size_t>(for_length, 4), for_rate, base.chain_rows});
  const double share_of_columns = std::min(0.25, 2.0 / heavy) * (0.25 + 1.5 * rate);
  Indices degrees(base.info_columns, 3);
  std::fill_n(degrees.begin(), std::lround(share_of_columns * shape.n / base.lift), heavy);
  return degrees;
}

std::size_t pairs_in(std::size_t count) { return count * (count - 1) / 2; }

/// The degrees of the information columns, heaviest first.
Indices info_degrees(const Shape& shape, const Base& base) {
  Indices degrees = planned_degrees(shape, base);
  // Without 4-cycles, no two columns share a pair of checks. The heavier they are, the more pairs must stay spare
  // for the search to find room; short codes of high rate have few.
  const std::size_t room = pairs_in(base.chain_rows) * base.lift;
  std::size_t pairs = std::transform_reduce(degrees.begin(), degrees.end(), base.chain_rows, std::plus(), pairs_in);
  for (std::size_t degree = degrees[0]; degree > 2; --degree) {
    for (std::size_t column = degrees.size(); column-- > 0;)
      if (degrees[column] == degree && pairs * degree > room * 5 / 2) pairs -= --degrees[column];
  }
  return degrees;
}

void connect_parity(const Base& base, Growth& growth) {
  const std::uint32_t first = base.info_columns;
  growth.connect(first, base.row_of_link(0), 0);
  growth.connect(first, base.row_of_link(base.chain_rows - 1), 0);
  // An even link comes before the end, so this stays the one rotated block of its column.
  growth.connect(first, base.row_of_link(base.chain_rows / 4 * 2), 1 % base.lift);
  for (std::size_t link = 1; link < base.chain_rows; ++link) {
    growth.connect(first + link, base.row_of_link(link - 1), 0);
    growth.connect(first + link, base.row_of_link(link), 0);
  }
  if (base.rows > base.chain_rows) growth.connect(first + base.chain_rows, base.chain_rows, 0);
}

}  // namespace

Layout construct(const Shape& shape) {
  const Base base(shape);
  Indices degrees = info_degrees(shape, base);
  const std::size_t info_per_row = std::reduce(degrees.begin(), degrees.end()) / base.chain_rows;
  degrees.push_back(3);
  degrees.resize(base.info_columns + base.rows, 2);

  Growth growth(base.rows, degrees, base.lift);
  connect_parity(base, growth);
  for (std::uint32_t column = 0; column < base.info_columns; ++column)
    for (std::size_t edge = 0; edge < degrees[column]; ++edge) growth.grow(column, 0, base.chain_rows);
  if (base.rows > base.chain_rows) {
    for (std::size_t edge = 0; edge <= info_per_row; ++edge)
      growth.grow(edge * base.info_columns / (info_per_row + 1), base.chain_rows, base.rows);
  }
  return base.lift == 1 ? Layout(growth.matrix()) : Layout(growth.matrix(), shape);
}

}  // namespace noisewire::ldpc
