#pragma once

#include <cstdint>
#include <optional>

#include "common/noise/channel_model.h"

namespace noisewire {

inline constexpr std::uint64_t kMaxBoundLength = 10'000'000;
inline constexpr double kMinBoundFer = 1e-300;

/// Log2 of the most messages that a code of some length can carry at some mean frame error rate. Each figure is from 0
/// to the length, and is missing where the channel has no formula for it.
struct FiniteLength {
  std::optional<double> converse_bits;    ///< No code does better.
  std::optional<double> normal_bits;      ///< An estimate, which may fall below the next.
  std::optional<double> achievable_bits;  ///< Some code does as well.
};

/// These throw BadInput unless `length` is from 1 to `kMaxBoundLength` and `fer` from `kMinBoundFer` to below 1.
FiniteLength finite_length(const ChannelModel& channel, std::uint64_t length, double fer);
FiniteLength bsc_finite_length(double flip, std::uint64_t length, double fer);
FiniteLength bec_finite_length(double erasure, std::uint64_t length, double fer);

}  // namespace noisewire
