#include "common/codes/error_counts.h"

#include <algorithm>
#include <cmath>

namespace noisewire {

ErrorChain spaced(const ErrorChain& errors, std::size_t spacing) {
  if (spacing == 1 || errors.memoryless()) return errors;
  // The chain forgets its state by a factor of 1 - change at each use.
  const double change = errors.to_bad + errors.to_good;
  const double forgotten = change < 1 ? -std::expm1(spacing * std::log1p(-change)) : 1 - std::pow(1 - change, spacing);
  // A chain that alternates is seen in one state throughout, and in each as often.
  if (forgotten == 0) return {.to_bad = 1e-300, .to_good = 1e-300, .good = errors.good, .bad = errors.bad};
  return {errors.to_bad / change * forgotten, errors.to_good / change * forgotten, errors.good, errors.bad};
}

std::vector<StateChances> count_errors(const ErrorChain& errors, StateChances start, std::size_t bits,
                                       std::size_t cap) {
  std::vector<StateChances> counts(cap + 1);
  counts[0] = start;
  for (std::size_t bit = 0; bit < bits; ++bit) {
    counts[cap] = after_bit(errors, counts[cap], counts[cap] + counts[cap - 1]);
    for (std::size_t count = std::min(cap - 1, bit + 1); count > 0; --count)
      counts[count] = after_bit(errors, counts[count], counts[count - 1]);
    counts[0] = after_bit(errors, counts[0], {});
  }
  return counts;
}

double chance_of_errors(const ErrorChain& errors, std::size_t bits, std::size_t least) {
  return std::min(1.0, count_errors(errors, StateChances::stationary(errors), bits, least).back().total());
}

}  // namespace noisewire
