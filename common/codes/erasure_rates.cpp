#include "common/codes/erasure_rates.h"

#include <cmath>

#include "common/codes/error_counts.h"

namespace noisewire {
namespace {

StateChances halved(const StateChances& chances) { return {chances.good / 2, chances.bad / 2}; }

/// Goes through every pattern of erasures. A bit is undetermined if some codeword within the pattern has a 1 there.
ExactRates enumerated_rates(HammingLayout layout, const ErrorChain& erasures) {
  const std::size_t patterns = std::size_t{1} << layout.n();
  std::vector<StateChances> chances(patterns);
  std::vector<std::uint32_t> syndromes(patterns), undetermined(patterns);
  chances[0] = StateChances::stationary(erasures);
  std::size_t bit = 1;
  for (const std::uint32_t column : layout.columns()) {
    for (std::size_t before = 0; before < bit; ++before) {
      chances[before | bit] = after_bit(erasures, {}, chances[before]);
      chances[before] = after_bit(erasures, chances[before], {});
      syndromes[before | bit] = syndromes[before] ^ column;
      if (syndromes[before | bit] == 0) undetermined[before | bit] = before | bit;
    }
    bit *= 2;
  }
  for (bit = 1; bit < patterns; bit *= 2)
    for (std::size_t pattern = bit; pattern < patterns; pattern = (pattern + 1) | bit)
      undetermined[pattern] |= undetermined[pattern ^ bit];

  double wrong_bits = 0, wrong_frames = 0;
  for (std::size_t pattern = 0; pattern < patterns; ++pattern) {
    const int guesses = std::popcount(undetermined[pattern] & low_bits(layout.k()));
    wrong_bits += chances[pattern].total() * guesses / 2;
    wrong_frames += chances[pattern].total() * (1 - 1.0 / (1 << guesses));
  }
  return {.ber = wrong_bits / layout.k(), .fer = wrong_frames};
}

/// An erased bit is undetermined once the columns of the other erased bits span its own. All bits fare alike, and
/// adding those columns in random order either keeps their rank, raises it, or raises it and takes in that column.
double independent_bit_error_rate(HammingLayout layout, double erasure) {
  if (erasure == 0 || erasure == 1) return erasure / 2;
  const auto spanned = [&](std::size_t rank) {
    return layout.extended ? std::floor(std::ldexp(0.5, rank)) : std::ldexp(1, rank) - 1;
  };
  const std::size_t others = layout.n() - 1;
  std::vector<double> by_rank(layout.n() - layout.k() + 1);
  by_rank[0] = 1;
  double taken_in = 0, log_chance = others * std::log1p(-erasure), undetermined = 0;
  for (std::size_t erased = 0; erased < others; ++erased) {
    const double left = others - erased;
    for (std::size_t rank = by_rank.size() - 1; rank-- > 0;) {
      const double keeping = std::max(0.0, spanned(rank) - erased), taking = spanned(rank + 1) - spanned(rank) - 1;
      const double each = by_rank[rank] / left;
      taken_in += each * taking;
      by_rank[rank + 1] += each * (layout.n() - spanned(rank + 1));
      by_rank[rank] = each * keeping;
    }
    log_chance += std::log(erasure / (1 - erasure) * left / (erased + 1));
    undetermined += std::exp(log_chance) * taken_in;
  }
  return erasure * undetermined / 2;
}

}  // namespace

ExactRates parity_erasure_rates(std::size_t k, const ErrorChain& erasures) {
  // The chances of no erasure so far, of one, and of more with every guess right or with some guess wrong.
  StateChances none = StateChances::stationary(erasures), one, lucky, wrong;
  // The mean count of erased data bits, over the frames with more than one erasure.
  StateChances counted;
  for (std::size_t bit = 0; bit < k; ++bit) {
    const StateChances both_right = halved(halved(one));
    counted = after_bit(erasures, counted, counted + lucky + wrong + one + one);
    wrong = after_bit(erasures, wrong, wrong + halved(lucky) + halved(one) + both_right);
    lucky = after_bit(erasures, lucky, halved(lucky) + both_right);
    one = after_bit(erasures, one, none);
    none = after_bit(erasures, none, {});
  }
  const double with_check = after_bit(erasures, {}, one).total();
  return {.ber = (counted.total() + with_check) / (2 * k), .fer = std::min(1.0, wrong.total() + with_check / 2)};
}

ExactRates hamming_erasure_rates(HammingLayout layout, const ErrorChain& erasures) {
  if (layout.n() <= kMaxEnumeratedBits) return enumerated_rates(layout, erasures);
  return erasures.memoryless() ? ExactRates{.ber = independent_bit_error_rate(layout, erasures.good)} : ExactRates{};
}

}  // namespace noisewire
