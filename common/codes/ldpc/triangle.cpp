#include "common/codes/ldpc/triangle.h"

#include <algorithm>
#include <optional>

namespace noisewire::ldpc {
namespace {

/// Rows by how many unknown columns they have left.
class RowQueue {
 public:
  explicit RowQueue(std::size_t rows) : unknowns_(rows) {}

  std::size_t unknowns(std::uint32_t row) const { return unknowns_[row]; }
  void set(std::uint32_t row, std::size_t unknowns) {
    unknowns_[row] = unknowns;
    if (unknowns == 0) return;
    buckets_.resize(std::max(buckets_.size(), unknowns + 1));
    buckets_[unknowns].push_back(row);
    fewest_ = std::min(fewest_, unknowns);
  }

  /// A row with the fewest unknowns, of those that have any.
  std::optional<std::uint32_t> pop() {
    for (; fewest_ < buckets_.size(); ++fewest_) {
      for (Indices& bucket = buckets_[fewest_]; !bucket.empty();) {
        const std::uint32_t row = bucket.back();
        bucket.pop_back();
        if (unknowns_[row] == fewest_) return row;
      }
    }
    return std::nullopt;
  }

 private:
  Indices unknowns_;
  std::vector<Indices> buckets_;  ///< A row stays behind in those it has passed through.
  std::size_t fewest_ = 1;
};

}  // namespace

Triangle::Triangle(const Matrix& matrix, std::size_t first_unknown) {
  const std::vector<Indices> rows_of = matrix.rows_of_columns();
  std::vector<bool> known(first_unknown, true), used(matrix.rows.size());
  known.resize(rows_of.size());
  RowQueue queue(matrix.rows.size());
  for (std::uint32_t row = 0; row < matrix.rows.size(); ++row)
    queue.set(row, std::ranges::count_if(matrix.rows[row], [&](auto column) { return !known[column / matrix.lift]; }));

  // A row settles its last unknown column, and takes any others as given.
  Indices others;
  while (const auto row = queue.pop()) {
    std::uint32_t pivot = 0;
    for (const std::uint32_t column : matrix.rows[*row]) {
      const std::uint32_t block = column / matrix.lift;
      if (known[block]) continue;
      known[block] = true;
      pivot = std::max(pivot, block);
      for (const std::uint32_t neighbour : rows_of[block]) queue.set(neighbour, queue.unknowns(neighbour) - 1);
    }
    others = matrix.rows[*row];
    std::erase(others, pivot * matrix.lift);
    pivots.push_back(pivot);
    sources.push_back(others);
    used[*row] = true;
  }
  for (std::size_t row = 0; row < matrix.rows.size(); ++row)
    if (!used[row]) leftover.push_back(matrix.rows[row]);
}

}  // namespace noisewire::ldpc
