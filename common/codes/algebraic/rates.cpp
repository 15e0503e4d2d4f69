#include "common/codes/algebraic/rates.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/codes/algebraic/miscorrection.h"
#include "common/math/distributions.h"

namespace noisewire::algebraic {
namespace {

/// On bursts, every count of symbols hit is followed along the frame.
constexpr std::size_t kMaxBurstSteps = 1 << 23;
/// Shares of the rate: one too small to be worth settling, and the most that may be left unsettled.
constexpr double kNegligible = 1e-9, kMostDoubt = 1e-3;

StateChances operator*(const StateChances& chances, double factor) {
  return {chances.good * factor, chances.bad * factor};
}

/// The chances of some event in a symbol together with each state after it, from each state before it.
struct Passage {
  StateChances from_good, from_bad;

  StateChances operator()(const StateChances& before) const { return from_good * before.good + from_bad * before.bad; }
  Passage operator+(const Passage& other) const { return {from_good + other.from_good, from_bad + other.from_bad}; }
};

/// A symbol that noise hits is still right if all its bits are guessed, as erased ones may be.
struct SymbolLaw {
  Passage missed, guessed, wrong;

  /// `luck` is the chance that a bit that is hit is right all the same.
  SymbolLaw(const SymbolNoise& noise, double luck) {
    for (const auto from : {&Passage::from_good, &Passage::from_bad}) {
      StateChances &miss = missed.*from, &guess = guessed.*from, &fault = wrong.*from;
      (from == &Passage::from_good ? miss.good : miss.bad) = 1;
      for (std::size_t bit = 0; bit < noise.symbol_bits; ++bit) {
        fault = after_bit(noise.chain, fault, fault + (miss + guess) * (1 - luck));
        guess = after_bit(noise.chain, guess, (miss + guess) * luck);
        miss = after_bit(noise.chain, miss, {});
      }
      for (StateChances* chances : {&miss, &guess, &fault}) *chances = noise.to_next(*chances);
    }
  }
};

/// The chance that more symbols are hit than can be mended, split by whether the data arrives right.
struct Failures {
  double data_wrong = 0, data_right = 0;
};

/// Element i is the chance of i hits in `count` symbols, where each is hit and missed with these chances.
std::vector<double> binomial_law(std::size_t count, double hit, double miss) {
  const auto log_power = [](double base, double exponent) { return exponent == 0 ? 0 : exponent * std::log(base); };
  std::vector<double> law(count + 1);
  for (std::size_t i = 0; i <= count; ++i)
    law[i] = std::exp(log_choose(count, i) + log_power(hit, i) + log_power(miss, count - i));
  return law;
}

/// Element i is the chance of i hits or more.
std::vector<double> binomial_tails(std::size_t count, double hit, double miss) {
  std::vector<double> tails = binomial_law(count, hit, miss);
  std::partial_sum(tails.rbegin(), tails.rend(), tails.rbegin());
  return tails;
}

Failures independent_failures(const Design& design, const SymbolLaw& law, std::size_t too_many) {
  const double guess = law.guessed.from_good.total(), hit = guess + law.wrong.from_good.total();
  if (hit == 0) return {};
  const double miss = law.missed.from_good.total();
  const std::vector<double> in_data = binomial_law(design.k, hit, miss);
  const std::vector<double> in_parity = binomial_tails(design.n - design.k, hit, miss);
  Failures failures;
  double all_guessed = 1;
  for (std::size_t hits = 0; hits <= design.k; ++hits, all_guessed *= guess / hit) {
    const std::size_t needed = too_many - std::min(hits, too_many);
    if (needed >= in_parity.size()) continue;
    failures.data_wrong += in_data[hits] * in_parity[needed] * (1 - all_guessed);
    failures.data_right += in_data[hits] * in_parity[needed] * all_guessed;
  }
  return failures;
}

Failures bursty_failures(const Design& design, const SymbolLaw& law, StateChances start, std::size_t too_many) {
  // By the count of symbols hit so far; the last is for that many or more.
  std::vector<StateChances> right(too_many + 1), wrong(too_many + 1);
  right[0] = start;
  const Passage hit = law.guessed + law.wrong;
  for (std::size_t symbol = 0; symbol < design.n; ++symbol) {
    const Passage harmless = symbol < design.k ? law.guessed : hit, harmful = symbol < design.k ? law.wrong : Passage{};
    for (std::size_t count = std::min(too_many, symbol + 1); count > 0; --count) {
      const double stays = count == too_many ? 1 : 0;
      const StateChances was_right = right[count - 1] + right[count] * stays;
      wrong[count] = law.missed(wrong[count]) + hit(wrong[count - 1] + wrong[count] * stays) + harmful(was_right);
      right[count] = law.missed(right[count]) + harmless(was_right);
    }
    right[0] = law.missed(right[0]);
  }
  return {wrong.back().total(), right.back().total()};
}

std::optional<Failures> failures_of(const Design& design, const SymbolNoise& noise, double luck, std::size_t too_many) {
  const SymbolLaw law(noise, luck);
  if (noise.chain.memoryless()) return independent_failures(design, law, too_many);
  if (design.n * too_many > kMaxBurstSteps) return std::nullopt;
  return bursty_failures(design, law, StateChances::stationary(noise.chain), too_many);
}

/// A bound on the chance that independent flips in the parity alone lead to another binary codeword. One with i ones
/// in its data has d - i or more in its parity, and of any d - i of those, d - t must flip.
double miscorrection_bound(const Design& design, double flip) {
  const std::size_t distance = design.roots + 1;
  double bound = 0;
  for (std::size_t ones = 1; ones <= std::min(design.k, design.t()); ++ones) {
    const double tail = binomial_tails(distance - ones, flip, 1 - flip)[distance - design.t()];
    bound += std::exp(log_choose(design.k, ones) + std::log(tail));
  }
  return bound * std::pow(1 - flip, design.k);
}

}  // namespace

ExactRates rates_with_errors(const Tables& tables, const ErrorChain& errors, std::size_t spacing) {
  const Design& design = tables.design;
  const SymbolNoise noise(errors, design.symbol_bits, spacing);
  const auto failures = failures_of(design, noise, 0, design.t() + 1);
  if (!failures) return {};
  // Data that arrived right stays so, unless the errors in the parity lead the decoder to another codeword.
  const double rate = std::min(1.0, failures->data_wrong);
  double doubt = failures->data_right;
  if (doubt > kNegligible * rate) {
    if (const auto misled = chance_of_miscorrection(tables, noise)) return {.fer = std::min(1.0, rate + *misled)};
    if (design.binary() && errors.memoryless()) doubt = std::min(doubt, miscorrection_bound(design, errors.good));
  }
  if (doubt > kMostDoubt * rate) return {};
  return {.fer = rate, .rounding = doubt > 0 ? doubt / rate : 0};
}

ExactRates rates_with_erasures(const Design& design, const ErrorChain& erasures, std::size_t spacing) {
  const auto failures = failures_of(design, {erasures, design.symbol_bits, spacing}, 0.5, design.roots + 1);
  if (!failures) return {};
  return {.fer = std::min(1.0, failures->data_wrong)};
}

}  // namespace noisewire::algebraic
