#include "common/measure/batch_plan.h"

#include <algorithm>

namespace noisewire {
namespace {

constexpr std::uint64_t kFirstUses = 1 << 14, kMostUses = 1 << 22;
constexpr std::uint64_t kFullBytes = 1 << 19;
constexpr std::uint64_t kLongFrameBits = 20'000, kLongFrames = 64;
constexpr std::uint64_t kBatchesPerSize = 4;

/// Half a megabyte of observations stays in a core's cache. Of long frames it is too few for a decoder that takes
/// them side by side, which loses more by idle lanes than any other does by leaving the cache.
std::uint64_t full_uses(const Shape& shape, Observations::Kind output) {
  const std::uint64_t cached = kFullBytes / Observations::bytes_needed(output, kFirstUses) * kFirstUses;
  return shape.n > kLongFrameBits ? std::clamp(std::bit_ceil(kLongFrames * shape.n), cached, kMostUses) : cached;
}

}  // namespace

BatchPlan::BatchPlan(const Shape& shape, Observations::Kind output)
    : block_bits_(shape.block_channel_bits()), doublings_(std::countr_zero(full_uses(shape, output) / kFirstUses)) {}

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
