#pragma once

#include "common/noise/fitting/baum_welch.h"

namespace noisewire {

/// Consecutive stretches of channel uses, side by side, for the forward-backward algorithm to work on all at once.
/// Each array has `rows` rows of `kCount` values: use i of stretch s is at i * `kCount` + s.
struct Stretches {
  /// The same on every processor, as it shapes the results.
  static constexpr std::size_t kCount = 64;
  /// So that the odds of a bit stay within a float.
  static constexpr double kMaxUnit = 0.25;

  std::size_t rows = 0;
  const std::int16_t* signs = nullptr;    ///< 1 where a 0 arrived, -1 where a 1 did, and 0 where nothing was sent.
  const std::int16_t* beliefs = nullptr;  ///< LLRs of the bits sent, from the code alone.
  double unit = 0;                        ///< Of the LLRs.
  double trust = 1;                       ///< The beliefs count for this share of their value.
  float* scratch = nullptr;               ///< Room for two arrays.
};

/// Writes the LLR that each use gives its bit, once the other uses have shown which state the channel was in.
void weigh_stretches(const ErrorChain& chain, const Stretches& stretches, std::int16_t* llrs);

/// Adds what the stretches imply of the chain to `counts`.
void count_stretches(const ErrorChain& chain, const Stretches& stretches, ChainCounts& counts);

}  // namespace noisewire
