#pragma once

#include "common/inference/stretches.h"

namespace noisewire {

/// Infers where a channel's bursts were, from how far the bits that arrived agree with what a code believes of them.
class StateTracker {
 public:
  /// Takes the bits that arrived, forgets all beliefs, and settles the unit. Returns the LLR of each bit on its own.
  Llrs start(const ErrorChain& chain, ConstBits arrived);

  /// For the caller to fill with the code's extrinsic LLRs.
  std::span<std::int16_t> beliefs() { return beliefs_.take(uses_); }

  /// The LLR of each bit, given the beliefs about all the others, each multiplied by `trust`. It replaces the last.
  Llrs weigh(const ErrorChain& chain, double trust);
  /// As `Evidence`.
  ChainCounts expect(const ErrorChain& chain);

 private:
  /// A tile is as many stretches as go side by side.
  std::size_t tile_uses() const { return rows_ * Stretches::kCount; }
  std::size_t padded_uses() const { return divide_up(uses_, tile_uses()) * tile_uses(); }
  Stretches tile_at(std::size_t first, double trust);

  std::size_t uses_ = 0, rows_ = 0;
  double unit_ = 0;
  Buffer<std::int16_t> beliefs_, llrs_;                    ///< In order of time.
  Buffer<std::int16_t> signs_, tile_beliefs_, tile_llrs_;  ///< In rows.
  Buffer<float> scratch_;
};

}  // namespace noisewire
