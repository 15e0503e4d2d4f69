#pragma once

#include <string>
#include <vector>

#include "report/columns.h"

namespace noisewire {

inline constexpr std::size_t kPageWidth = 118;

/// Some points' numbers: what they share, and the rest in grids that each fit a page's width.
struct Block {
  std::vector<std::pair<std::string, std::string>> shared;
  std::vector<std::vector<Column>> grids;
};

std::vector<PointResult> points_on_no_curve(const Results& results);

/// One for each curve, and one for the points on none.
std::vector<Block> blocks_of(const Results& results, std::size_t page_width = kPageWidth);

/// The report for a terminal: the numbers, notes on them, and what they mean.
std::string to_table(const Results& results);

}  // namespace noisewire
