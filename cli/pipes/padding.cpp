#include "cli/pipes/padding.h"

#include <numeric>

#include "common/bits/frame_marker.h"

namespace noisewire {

std::size_t padded_blocks(const Shape& shape, std::size_t data_bytes) {
  return divide_up(8 * data_bytes + 1, shape.block_info_bits());
}

std::size_t whole_byte_blocks(const Shape& shape) {
  return 8 / std::gcd(std::size_t{8}, std::gcd(shape.block_info_bits(), shape.block_channel_bits()));
}

std::optional<DataLengths> lengths_behind(const Shape& shape, std::size_t coded_bytes) {
  if (coded_bytes == 0) return std::nullopt;
  const std::size_t most_blocks = 8 * coded_bytes / shape.block_channel_bits();
  const std::size_t too_few_blocks = 8 * (coded_bytes - 1) / shape.block_channel_bits();
  const std::size_t least = divide_up(too_few_blocks * shape.block_info_bits(), 8);
  const std::size_t beyond = divide_up(most_blocks * shape.block_info_bits(), 8);
  return least < beyond ? std::optional(DataLengths{least, beyond - 1}) : std::nullopt;
}

DataEnd find_end(const Shape& shape, ConstBits info, DataLengths lengths) {
  // The last byte that starts with a 1, among those where the end can be.
  std::size_t length = lengths.most;
  while (length > lengths.least && !info[8 * length]) --length;
  const std::size_t end = padded_blocks(shape, length) * shape.block_info_bits();
  if (info[8 * length]) return {length, !any_ones(info, 8 * length + 1, end - 8 * length - 1)};
  return {lengths.most, false};
}

}  // namespace noisewire
