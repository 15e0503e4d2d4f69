#pragma once

#include <optional>

#include "common/bits/bits.h"
#include "common/codes/shape.h"

namespace noisewire {

// In a pipe, the data ends with a 1 bit and zeros up to a whole block, and its codewords with zeros up to a whole byte.

/// The blocks that hold `data_bytes` and their end.
std::size_t padded_blocks(const Shape& shape, std::size_t data_bytes);

/// The fewest blocks whose information bits and channel bits are both whole bytes.
std::size_t whole_byte_blocks(const Shape& shape);

/// The lengths of data that would make a stream this long.
struct DataLengths {
  std::size_t least = 0, most = 0;
};
std::optional<DataLengths> lengths_behind(const Shape& shape, std::size_t coded_bytes);

/// Where the data ends, among `lengths`, and whether the end was found as it was written.
struct DataEnd {
  std::size_t bytes = 0;
  bool intact = false;
};
DataEnd find_end(const Shape& shape, ConstBits info, DataLengths lengths);

}  // namespace noisewire
