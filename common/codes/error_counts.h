#pragma once

#include <cstddef>
#include <vector>

#include "common/noise/channel_model.h"

// The exact rates of the small codes are sums of positive terms, so they keep their precision however small they are.

namespace noisewire {

/// The longest frame whose every pattern of damage is gone through.
inline constexpr std::size_t kMaxEnumeratedBits = 16;

/// The chain of every `spacing`-th error.
ErrorChain spaced(const ErrorChain& errors, std::size_t spacing);

/// The chance of some event in the bits so far, split by the chain's state at the next bit.
struct StateChances {
  double good = 0, bad = 0;

  static StateChances stationary(const ErrorChain& errors) {
    return {errors.to_good / (errors.to_bad + errors.to_good), errors.bad_share()};
  }

  double total() const { return good + bad; }
  StateChances operator+(const StateChances& other) const { return {good + other.good, bad + other.bad}; }
};

/// The chance that `if_right` held and the next bit is right, or that `if_wrong` held and it is wrong.
inline StateChances after_bit(const ErrorChain& errors, const StateChances& if_right, const StateChances& if_wrong) {
  const double good = if_right.good * (1 - errors.good) + if_wrong.good * errors.good;
  const double bad = if_right.bad * (1 - errors.bad) + if_wrong.bad * errors.bad;
  return {good * (1 - errors.to_bad) + bad * errors.to_good, good * errors.to_bad + bad * (1 - errors.to_good)};
}

/// Element w is the chance of `start` and then w errors in `bits` bits; the last, at `cap`, is for that many or more.
std::vector<StateChances> count_errors(const ErrorChain& errors, StateChances start, std::size_t bits, std::size_t cap);

/// The chance of `least` errors or more, 1 at the fewest, in `bits` bits.
double chance_of_errors(const ErrorChain& errors, std::size_t bits, std::size_t least);

}  // namespace noisewire
