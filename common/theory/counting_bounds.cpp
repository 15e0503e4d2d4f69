// After Polyanskiy, Poor and Verdú, "Channel coding rate in the finite blocklength regime". Each bound is a sum over
// the number of hits (flips or erasures) in a frame, and is linear in the number of messages M, or in 1/M, between one
// count of hits and the next; so one pass solves for M. Logarithms are natural until the end.
#include "common/theory/counting_bounds.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "common/math/distributions.h"

namespace noisewire {
namespace {

using std::numbers::ln2;
constexpr double kLogOfZero = -std::numeric_limits<double>::infinity();

double log_sum(double log_a, double log_b) {
  const auto [less, more] = std::minmax(log_a, log_b);
  return less == kLogOfZero ? more : more + std::log1p(std::exp(less - more));
}

/// The frames with one number of hits.
struct Shell {
  double hits = 0;
  double log_patterns = 0, log_chance = 0;
  double spare = 0;      ///< The frame error rate still allowed after losing every frame with more hits.
  double overdrawn = 0;  ///< By how much losing these frames too would exceed it.
};

/// In rising order of hits. By Bernstein's inequality those left out have a chance below e^-800.
std::vector<Shell> shells_of(double p, double n, double fer) {
  const bool certain = p == 0 || p == 1;
  const double reach = certain ? 0 : 40 * std::sqrt(n * p * (1 - p)) + 600;
  const double first = std::max(0.0, std::floor(n * p - reach)), last = std::min(n, std::ceil(n * p + reach));
  std::vector<Shell> shells(static_cast<std::size_t>(last - first) + 1);
  for (double hits = first; Shell & shell : shells) {
    shell = {.hits = hits, .log_patterns = log_choose(n, hits)};
    if (!certain) shell.log_chance = shell.log_patterns + hits * std::log(p) + (n - hits) * std::log1p(-p);
    ++hits;
  }

  // Sum from the end whose tail is to be compared, or the comparison would drown in rounding.
  if (fer <= 0.5) {
    double spare = fer;
    for (std::size_t at = shells.size(); at-- > 0;) {
      Shell& shell = shells[at];
      shell.spare = spare;
      spare -= std::exp(shell.log_chance);
      shell.overdrawn = -spare;
    }
  } else {
    double spare = fer - 1;
    for (Shell& shell : shells) {
      shell.overdrawn = -spare;
      spare += std::exp(shell.log_chance);
      shell.spare = spare;
    }
  }
  return shells;
}

/// The most messages for which the mean of min(1, (M - 1) * confusion) is within the frame error rate, where
/// `log_confusion`, called on each shell in order, bounds the chance that one given rival codeword is chosen.
template <typename LogConfusion>
double random_coding_bits(const std::vector<Shell>& shells, LogConfusion log_confusion) {
  double log_loss_per_rival = kLogOfZero, log_rivals = kLogOfZero;
  for (const Shell& shell : shells) {
    log_loss_per_rival = log_sum(log_loss_per_rival, shell.log_chance + log_confusion(shell));
    if (shell.spare > 0) log_rivals = std::max(log_rivals, std::log(shell.spare) - log_loss_per_rival);
  }
  const bool countable = log_rivals < std::numeric_limits<double>::digits * ln2;
  return countable ? std::log2(1 + std::floor(std::exp(log_rivals))) : log_rivals / ln2;
}

/// The most bits that can be sent bare. On a clean channel this beats random codes, whose codewords may coincide.
double uncoded_bits(double ber, double n, double fer) {
  return ber == 0 ? n : std::floor(std::log1p(-fer) / std::log1p(-ber));
}

CountingBounds within_length(double converse_bits, double achievable_bits, double n) {
  const double converse = std::clamp(converse_bits, 0.0, n);
  return {.converse_bits = converse, .achievable_bits = std::min(achievable_bits, converse)};
}

}  // namespace

CountingBounds bsc_bounds(double flip, std::uint64_t length, double fer) {
  const double n = length;
  const std::vector<Shell> shells = shells_of(flip, n, fer);

  // Each message needs to itself the smallest set of words that the noise stays within often enough.
  double log_needed = kLogOfZero;
  for (const Shell& shell : shells) {
    if (shell.overdrawn <= 0) break;
    const double log_share = std::min(0.0, std::log(shell.overdrawn) - shell.log_chance);
    log_needed = log_sum(log_needed, shell.log_patterns + log_share);
  }

  const double union_bits = random_coding_bits(shells, [n, log_ball = kLogOfZero](const Shell& shell) mutable {
    log_ball = log_sum(log_ball, shell.log_patterns);
    return log_ball - n * ln2;
  });
  return within_length(n - log_needed / ln2, std::max(union_bits, uncoded_bits(flip, n, fer)), n);
}

CountingBounds bec_bounds(double erasure, std::uint64_t length, double fer) {
  const double n = length;
  const std::vector<Shell> shells = shells_of(erasure, n, fer);

  // With t bits erased, at most 2^(n - t) of the messages can be told apart.
  double log_told_apart = kLogOfZero, log_messages = n * ln2;
  for (std::size_t at = shells.size(); at-- > 0;) {
    const Shell& shell = shells[at];
    log_told_apart = log_sum(log_told_apart, shell.log_chance + (n - shell.hits) * ln2);
    if (shell.overdrawn > 0) log_messages = std::min(log_messages, log_told_apart - std::log(shell.overdrawn));
  }

  const double testing_bits =
      random_coding_bits(shells, [n](const Shell& shell) { return (shell.hits - n - 1) * ln2; });
  return within_length(log_messages / ln2, std::max(testing_bits, uncoded_bits(erasure / 2, n, fer)), n);
}

}  // namespace noisewire
