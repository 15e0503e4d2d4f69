#include "common/random/scatter.h"

#include <algorithm>
#include <cmath>

namespace noisewire {
namespace {

/// A Poisson count lies further than this from its mean with a chance below 2^-64.
double reach(double mean) { return 10 * std::sqrt(mean) + 20; }

std::vector<double> poisson_weights(double mean, std::size_t fewest) {
  std::vector<double> weights = {1};
  for (std::size_t count = fewest + 1; count < mean + reach(mean); ++count)
    weights.push_back(weights.back() * mean / count);
  return weights;
}

}  // namespace

Scatter::Scatter(double chance, std::size_t places)
    : places_(places),
      mean_(-std::log1p(-chance) * places),
      fewest_(std::max(0.0, mean_ - reach(mean_))),
      more_(poisson_weights(mean_, fewest_)) {}

std::span<const std::uint16_t> Scatter::throw_darts(Generator& generator, Buffer<std::uint16_t>& scratch) const {
  if (mean_ == 0) return {};
  std::array<std::uint64_t, Generator::kStreams> words;
  generator.fill_items<std::uint64_t>(words);
  const std::span<std::uint16_t> darts = scratch.take(fewest_ + more_.draw(words[0]));
  generator.fill_items(darts);
  return darts;
}

double Scatter::implied_chance() const {
  const double log_miss = std::log1p(-1.0 / places_);
  double chance = 0;
  std::size_t darts = fewest_;
  for (const double share : more_.chances()) chance -= share * std::expm1(darts++ * log_miss);
  return chance;
}

}  // namespace noisewire
