#include "common/theory/dispersion.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "common/random/generator.h"

namespace noisewire {
namespace {

/// Expects `draw` to have this variance, within five standard errors of the sample's.
template <typename Draw>
void expect_variance(double exact, int samples, Draw draw) {
  std::vector<double> values(samples);
  double mean = 0, variance = 0, fourth = 0;
  for (double& value : values) mean += (value = draw()) / samples;
  for (const double value : values) {
    variance += std::pow(value - mean, 2) / samples;
    fourth += std::pow(value - mean, 4) / samples;
  }
  EXPECT_NEAR(variance, exact, 5 * std::sqrt((fourth - variance * variance) / samples));
}

/// Minus log2 of the chance of a random run of noise, by the forward algorithm.
double surprise_of_run(const ErrorChain& chain, int length, Dice& dice) {
  double belief = chain.bad_share(), likelihood = 1;
  for (int use = 0; use < length; ++use) {
    const double error_chance = belief * chain.bad + (1 - belief) * chain.good;
    const bool error = dice.uniform() < error_chance;
    const double chance = error ? error_chance : 1 - error_chance;
    const double was_bad = belief * (error ? chain.bad : 1 - chain.bad) / chance;
    belief = was_bad * (1 - chain.to_good) + (1 - was_bad) * chain.to_bad;
    likelihood *= chance;
  }
  return -std::log2(likelihood);
}

TEST(Dispersion, OfBpskMatchesASample) {
  Dice dice(Key(1));
  for (const double sigma : {0.4, 1.0, 5.0})
    expect_variance(bpsk_dispersion(sigma), 200'000, [&] {
      const double radius = std::sqrt(-2 * std::log1p(-dice.uniform()));
      const double received = 1 + sigma * radius * std::cos(2 * std::numbers::pi * dice.uniform());
      return std::log2(1 + std::exp(-2 * received / (sigma * sigma)));
    });
}

TEST(Dispersion, OfGilbertElliottMatchesASample) {
  // Runs a hundred times the memory bias the variance by about 1%, against a tolerance of 7%.
  constexpr int kLength = 900, kRuns = 10'000;
  Dice dice(Key(2));
  for (const ErrorChain& chain :
       {ErrorChain{0.1, 0.1, 0, 0.5}, ErrorChain{0.01, 0.1, 0.001, 0.3}, ErrorChain{0.9, 0.7, 0.02, 0.4}})
    expect_variance(*gilbert_dispersion(chain) * kLength, kRuns, [&] { return surprise_of_run(chain, kLength, dice); });
}

TEST(Dispersion, OfGilbertElliottWithoutMemoryIsThatOfTheBsc) {
  for (const ErrorChain& chain : {ErrorChain{0.3, 0.7, 0.01, 0.2}, ErrorChain{0.01, 0.1, 0.11, 0.11}})
    EXPECT_NEAR(*gilbert_dispersion(chain), bsc_dispersion(chain.error_rate()), 1e-6);
}

TEST(Dispersion, OfAVisibleStateIsThatOfItsTransitions) {
  // The noise is the state, and whether that changes is independent from use to use.
  for (const double change : {1e-6, 0.05, 0.9})
    EXPECT_NEAR(*gilbert_dispersion({change, change, 0, 1}) / bsc_dispersion(change), 1, 1e-3) << change;
}

TEST(Dispersion, OfAlternatingStatesIsTheMeanOfTheirs) {
  EXPECT_NEAR(*gilbert_dispersion({1, 1, 0.01, 0.2}), (bsc_dispersion(0.01) + bsc_dispersion(0.2)) / 2, 1e-5);
}

TEST(Dispersion, OfASlowChainComesFromTheTimeSpentInEachState) {
  // One state costs a bit a use and the other nothing; the share of time in either has variance 1/(4 change n).
  constexpr double kChange = 1e-8;
  EXPECT_NEAR(*gilbert_dispersion({kChange, kChange, 0, 0.5}) * 4 * kChange, 1, 1e-4);
  EXPECT_EQ(gilbert_dispersion({1e-20, 1e-20, 0, 0.5}), std::nullopt);
}

TEST(Dispersion, OfGilbertElliottIsBoundedAtTheExtremes) {
  for (const double to_bad : {1e-300, 1e-9, 1.0})
    for (const double to_good : {1e-9, 0.5, 1.0})
      for (const auto& [good, bad] : {std::pair{0.0, 1.0}, {1.0, 0.5}, {0.0, 1e-300}, {0.49, 0.5}}) {
        const double dispersion = *gilbert_dispersion({to_bad, to_good, good, bad});
        EXPECT_LT(dispersion, 2 + 1 / (to_bad + to_good)) << to_bad << " " << to_good << " " << good << " " << bad;
      }
}

TEST(Dispersion, OfDropsErasuresAndFades) {
  // At p = 1/2 the best input sends a 1 with chance 2/5, whose information density is then 2 bits higher if it arrives.
  EXPECT_NEAR(z_dispersion(0.5), 0.4, 1e-12);
  EXPECT_NEAR(erasure_dispersion({.to_bad = 0.1, .to_good = 0.1, .good = 0, .bad = 1}), 0.25 * 1.8 / 0.2, 1e-12);
  // In strong noise the information density is half the LLR, whose variance is 8 Es/N0.
  EXPECT_NEAR(rayleigh_dispersion(1e-6) * std::pow(std::log(2), 2), 2e-6, 1e-10);
}

}  // namespace
}  // namespace noisewire
