#include "common/codes/ldpc/growth.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace noisewire::ldpc {
namespace {

/// Edges visited in all searches together, which bounds the time that a construction takes.
constexpr std::size_t kSearchSteps = 6'000'000;

std::size_t step_length(std::size_t degree) { return degree <= 2 ? 1 : degree == 3 ? 3 : 5; }

/// The shift that joins a column's first bit to this check of a row, and the other way round.
std::uint32_t opposite(std::uint32_t place) { return -place % kLift; }
std::uint64_t check_at(std::uint32_t shift) { return std::uint64_t{1} << opposite(shift); }

}  // namespace

Growth::Growth(std::size_t rows, Indices degrees, std::size_t lift)
    : degrees_(std::move(degrees)), lift_(lift), rows_(rows), columns_(degrees_.size()), open_(rows), reached_(rows) {
  const std::size_t edges = std::reduce(degrees_.begin(), degrees_.end());
  full_row_ = edges / rows + 2;
  search_budget_ = kSearchSteps / edges;
  for (Front& front : fronts_) front.checks.resize(rows);
}

void Growth::connect(std::uint32_t column, std::uint32_t row, std::uint32_t shift) {
  rows_[row].push_back({column, shift});
  columns_[column].push_back({row, shift});
}

template <typename Visit>
void Growth::for_each_neighbour(std::uint32_t row, std::uint64_t checks, Visit visit) const {
  for (const Link& column : rows_[row]) {
    const std::uint64_t bits = std::rotl(checks, column.shift);
    const std::size_t length = step_length(degrees_[column.to]);
    for (const Link& next : columns_[column.to]) visit(next.to, std::rotr(bits, next.shift), length);
  }
}

std::size_t Growth::open_checks(std::uint32_t column, std::size_t first_row, std::size_t end_row) {
  std::ranges::fill(open_, 0);
  std::fill(open_.data() + first_row, open_.data() + end_row, ~std::uint64_t{0} >> (kLift - lift_));
  for (const Link& own : columns_[column]) {
    open_[own.to] = 0;
    for_each_neighbour(own.to, check_at(own.shift),
                       [&](std::uint32_t row, std::uint64_t checks, std::size_t) { open_[row] &= ~checks; });
  }
  std::size_t open_rows = 0, with_room = 0;
  for (std::size_t row = first_row; row < end_row; ++row) {
    open_rows += open_[row] != 0 ? 1 : 0;
    with_room += open_[row] != 0 && rows_[row].size() < full_row_ ? 1 : 0;
  }
  if (with_room == 0 || with_room == open_rows) return open_rows;
  for (std::size_t row = first_row; row < end_row; ++row)
    if (rows_[row].size() >= full_row_) open_[row] = 0;
  return with_room;
}

void Growth::reach(std::uint32_t row, std::uint64_t checks, std::size_t distance) {
  if ((checks & ~reached_[row]) == 0) return;
  Front& front = fronts_[distance % fronts_.size()];
  if (front.checks[row] == 0) front.rows.push_back(row);
  front.checks[row] |= checks;
}

void Growth::keep_farthest(std::uint32_t column, std::size_t open_rows) {
  std::ranges::fill(reached_, 0);
  for (const Link& own : columns_[column]) reach(own.to, check_at(own.shift), 0);
  std::size_t steps = 0;
  for (std::size_t distance = 0, last_found = 0; distance < last_found + fronts_.size(); ++distance) {
    Front& front = fronts_[distance % fronts_.size()];
    open_rows -= std::min<std::size_t>(open_rows, std::ranges::count_if(front.rows, [&](std::uint32_t row) {
                                         return open_[row] != 0 && (open_[row] & ~front.checks[row]) == 0;
                                       }));
    for (const std::uint32_t row : front.rows) {
      const std::uint64_t found = std::exchange(front.checks[row], 0) & ~reached_[row];
      if (open_rows == 0 || found == 0) continue;
      open_[row] &= ~found;
      reached_[row] |= found;
      if (steps > search_budget_) continue;
      last_found = distance;
      for_each_neighbour(row, found, [&](std::uint32_t next, std::uint64_t checks, std::size_t length) {
        reach(next, checks, distance + length);
        ++steps;
      });
    }
    front.rows.clear();
  }
}

void Growth::grow(std::uint32_t column, std::size_t first_row, std::size_t end_row) {
  const std::size_t open_rows = open_checks(column, first_row, end_row);
  if (open_rows == 0) return;
  keep_farthest(column, open_rows);

  Indices lightest;
  for (std::uint32_t row = first_row; row < end_row; ++row) {
    if (open_[row] == 0) continue;
    if (!lightest.empty() && rows_[row].size() < rows_[lightest[0]].size()) lightest.clear();
    if (lightest.empty() || rows_[row].size() == rows_[lightest[0]].size()) lightest.push_back(row);
  }
  const std::uint32_t row = lightest[dice_.below(lightest.size())];
  std::uint64_t checks = open_[row];
  for (std::size_t skipped = dice_.below(std::popcount(checks)); skipped > 0; --skipped) checks &= checks - 1;
  connect(column, row, opposite(std::countr_zero(checks)));
}

Matrix Growth::matrix() const {
  Matrix matrix{.columns = columns_.size() * lift_, .rows = std::vector<Indices>(rows_.size()), .lift = lift_};
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const Link last = std::ranges::max(columns_[column], {}, &Link::to);
    for (const Link& link : columns_[column])
      matrix.rows[link.to].push_back(column * lift_ + (link.shift - last.shift) % kLift);
  }
  return matrix;
}

}  // namespace noisewire::ldpc
