#pragma once

#include <array>
#include <cstdint>

namespace noisewire::ldpc {

enum class Rule { kMinSum, kSumProduct };

/// The decoders hold LLRs in signed bytes. Messages stay within half of that range, so a belief that has saturated
/// still outweighs any one of them, and the channel stays just below, so that one check can overrule it.
inline constexpr int kMaxBelief = 127, kMaxMessage = 63, kMaxChannel = 60;

/// How a channel's LLRs become bytes, and the checks' corrections on that scale.
struct Arithmetic {
  explicit Arithmetic(double llr_unit);

  double unit;
  int typical = 0;        ///< The byte that `Llrs::kTypical` becomes.
  std::int16_t gain = 0;  ///< The same as a factor, in 2^-15.
  /// What min-sum takes off its replies for the bits that it ignores.
  struct Offsets {
    std::uint8_t to_least = 0, to_others = 0;
  };
  /// By a check's weight. The last stands for all beyond.
  std::array<Offsets, 32> offsets{};
  /// ln(1 + e^-x). The last is 0, and stands for all beyond.
  alignas(16) std::array<std::uint8_t, 16> correction{};
};

}  // namespace noisewire::ldpc
