#pragma once

#include <cstdint>

#include "common/codes/shape.h"
#include "common/noise/observations.h"

namespace noisewire {

/// How a point's blocks are cut into batches. They start small, so that a short run ends near its limit, and double
/// up to the size at which TCP's cost per message stops mattering.
class BatchPlan {
 public:
  /// Far more than any run reaches, and small enough that no count of bits overflows.
  static constexpr std::uint64_t kMaxBatches = std::uint64_t{1} << 35;

  BatchPlan(const Shape& shape, Observations::Kind output);

  std::uint64_t blocks_in(std::uint64_t batch) const;
  std::uint64_t first_block(std::uint64_t batch) const;
  std::uint64_t most_blocks() const { return blocks_in(kMaxBatches); }

 private:
  std::uint64_t block_bits_;
  std::uint64_t doublings_;
};

}  // namespace noisewire
