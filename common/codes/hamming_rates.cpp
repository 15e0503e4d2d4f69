#include "common/codes/hamming_rates.h"

#include <algorithm>
#include <cmath>

#include "common/codes/error_counts.h"

namespace noisewire {
namespace {

/// Following every syndrome through a frame takes time in proportion to n squared.
constexpr std::size_t kMaxTrellisBits = 2048;

/// Two flips or more spoil the data, unless an extended code flags them and they all fell on checks.
double frame_error_rate(HammingLayout layout, const ErrorChain& errors) {
  if (!layout.extended) return chance_of_errors(errors, layout.n(), 2);
  const std::size_t checks = layout.m + 1;
  const auto in_data = count_errors(errors, StateChances::stationary(errors), layout.k(), 2);
  const auto in_checks_alone = count_errors(errors, in_data[0], checks, checks);
  double rate = in_data[2].total() + count_errors(errors, in_data[1], checks, 1)[1].total();
  for (std::size_t flips = 3; flips <= checks; flips += 2) rate += in_checks_alone[flips].total();
  return std::min(1.0, rate);
}

/// With independent flips all bits fare alike, so it is enough to know how many patterns of each weight are codewords.
double independent_bit_error_rate(HammingLayout layout, double flip) {
  const std::size_t n = layout.k() + layout.m;
  // Each pattern is a codeword or one bit away from exactly one. The recurrence is stable up to half the length.
  std::vector<double> codeword_share(n + 2);
  codeword_share[0] = codeword_share[n] = 1;
  for (std::size_t w = 1; w < n / 2; ++w)
    codeword_share[w + 1] = codeword_share[n - w - 1] = (1 - codeword_share[w] - w * codeword_share[w - 1]) / (n - w);

  const double log_odds = std::log(flip) - std::log1p(-flip);
  double log_chance = n * std::log1p(-flip), wrong = 0;
  for (std::size_t flips = 1; flips <= n; ++flips) {
    const double w = flips;
    log_chance += log_odds + std::log((n - w + 1) / w);
    double left = w * codeword_share[flips] + (w - 1) * w * codeword_share[flips - 1] +
                  (w + 1) * (n - w) * codeword_share[flips + 1];
    // An extended code corrects only if its last bit leaves the count of flips odd.
    if (layout.extended) left = flips % 2 == 1 ? (1 - flip) * left + flip * w : flip * left + (1 - flip) * w;
    wrong += std::exp(log_chance) * left;
  }
  return wrong / n;
}

/// A data bit ends up wrong if it flipped and the other bits' syndrome is not zero, or if it did not and their
/// syndrome is its column. Both are summed over the data bits in one pass along the frame.
double bursty_bit_error_rate(HammingLayout layout, const ErrorChain& errors) {
  struct Chances {
    StateChances plain;    ///< Of this syndrome.
    StateChances flipped;  ///< That a data bit flipped, and the others have this syndrome.
    StateChances intact;   ///< That a data bit did not, and a flip of it would give this syndrome.
  };
  std::vector<Chances> now(std::size_t{1} << (layout.n() - layout.k())), next(now.size());
  now[0].plain = StateChances::stationary(errors);
  const std::vector<std::uint32_t> columns = layout.columns();
  for (std::size_t bit = 0; bit < columns.size(); ++bit) {
    const bool is_data = bit < layout.k();
    for (std::size_t syndrome = 0; syndrome < now.size(); ++syndrome) {
      const Chances &same = now[syndrome], &other = now[syndrome ^ columns[bit]];
      next[syndrome] = {after_bit(errors, same.plain, other.plain),
                        after_bit(errors, same.flipped, is_data ? other.flipped + same.plain : other.flipped),
                        after_bit(errors, is_data ? same.intact + other.plain : same.intact, other.intact)};
    }
    now.swap(next);
  }
  double wrong = now[0].intact.total();
  for (std::size_t syndrome = 1; syndrome < now.size(); ++syndrome) wrong += now[syndrome].flipped.total();
  return wrong / layout.k();
}

}  // namespace

ExactRates hamming_hard_rates(HammingLayout layout, const ErrorChain& errors) {
  ExactRates rates = {.fer = frame_error_rate(layout, errors)};
  if (errors.memoryless()) {
    rates.ber = independent_bit_error_rate(layout, errors.good);
  } else if (layout.n() <= kMaxTrellisBits) {
    rates.ber = bursty_bit_error_rate(layout, errors);
  }
  return rates;
}

ExactRates hamming_bayes_rates(HammingLayout layout, const ErrorChain& errors) {
  // Only the bit that the syndrome labels can be likelier wrong than right, and whether it is depends on the channel
  // alone. So Bayes' rule either decodes by syndrome or changes nothing. These are the two sides of its comparison,
  // summed over the dual code, whose words have half of 2^m ones (or, one of them if extended, all).
  const double flip = errors.good, half = std::ldexp(0.5, static_cast<int>(layout.m));
  const double sureness = 1 - 2 * flip, word = std::pow(sureness, half);
  const double keep = sureness * sureness * (1 + (layout.extended ? 2 * half - 1 : half - 1) * word);
  const double change = word * (layout.extended ? 2 * half - 1 + word : half);
  // The two sides meet at no noise, where rounding would decide, but there correcting is right.
  if (flip * half < 0.01 || change > keep * (1 + 1e-4)) return hamming_hard_rates(layout, errors);
  if (change > keep) return {};  // Close enough for the decoder to call it a tie.
  return {.ber = flip, .fer = chance_of_errors(errors, layout.k(), 1)};
}

}  // namespace noisewire
