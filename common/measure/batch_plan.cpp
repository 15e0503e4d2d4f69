#include "common/measure/batch_plan.h"

#include <algorithm>

namespace noisewire {
namespace {

constexpr std::uint64_t kFirstUses = 1 << 14;
constexpr std::uint64_t kFullBytes = 1 << 19;
constexpr std::uint64_t kBatchesPerSize = 4;

}  // namespace

// Full batches hold half a megabyte of observations: 2^22 packed bits, or 2^19 samples.
BatchPlan::BatchPlan(const Shape& shape, Observations::Kind output)
    : block_bits_(shape.block_channel_bits()),
      doublings_(std::countr_zero(kFullBytes / Observations::bytes_needed(output, kFirstUses))) {}

std::uint64_t BatchPlan::blocks_in(std::uint64_t batch) const {
  return std::max<std::uint64_t>(1, (kFirstUses << std::min(batch / kBatchesPerSize, doublings_)) / block_bits_);
}

std::uint64_t BatchPlan::first_block(std::uint64_t batch) const {
  const std::uint64_t growing = std::min(batch, doublings_ * kBatchesPerSize);
  std::uint64_t blocks = (batch - growing) * most_blocks();
  for (std::uint64_t earlier = 0; earlier < growing; ++earlier) blocks += blocks_in(earlier);
  return blocks;
}

}  // namespace noisewire
