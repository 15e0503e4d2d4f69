#pragma once

#include <vector>

#include "common/support/input_file.h"
#include "common/theory/estimators.h"

namespace noisewire {

/// Where -(1/n) log2 p lies for nine in ten blocks of n symbols, with p the product of the symbols' shares.
struct BlockSpread {
  std::size_t n = 0;
  double low = 0, high = 0;
};

/// For blocks of 1, 2, 4, ... symbols, drawn independently by their shares. Some count must be positive.
std::vector<BlockSpread> spread_of_draws(Counts counts);

/// For blocks from all over the file that has these counts, of each length that it has enough of.
std::vector<BlockSpread> spread_in_file(const InputFile& input, Counts counts);

}  // namespace noisewire
