#include "common/theory/dispersion.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "common/math/linear_system.h"
#include "common/noise/capacity.h"

namespace noisewire {
namespace {

/// Beliefs on the grid. The error falls as the square of this, and the time grows as its cube.
constexpr std::size_t kBeliefs = 400;
/// Below this sum of the chances of changing state, the equations are singular to working precision.
constexpr double kSlowestChain = 1e-10;

/// The chance of each state, both kept so that neither is lost beside 1.
struct Belief {
  double good = 0, bad = 0;

  static Belief from_log_odds(double log_odds) { return {1 / (1 + std::exp(log_odds)), 1 / (1 + std::exp(-log_odds))}; }
  double log_odds() const {
    constexpr double kSurest = 60;
    return std::clamp(std::log(bad / good), -kSurest, kSurest);
  }
};

/// One use of the channel, as a step of the Markov chain of the receiver's beliefs.
struct Move {
  std::size_t from = 0, to = 0;
  double chance = 0;
  double surprise = 0;  ///< Minus log2 of the chance that the receiver gave to this use's noise bit.
};

/// Beliefs lie evenly in log-odds; one that falls between two is shared between them so as to keep its mean.
std::vector<Move> belief_moves(const ErrorChain& chain) {
  // A state that alternates without fail would never be forgotten either.
  const double to_bad = std::min(chain.to_bad, 1 - kSlowestChain), to_good = std::min(chain.to_good, 1 - kSlowestChain);
  const Belief after_good = {1 - to_bad, to_bad}, after_bad = {to_good, 1 - to_good};
  constexpr double kMargin = 1e-3;  // Keeps the grid from collapsing when the state has no memory.
  const double lowest = std::min(after_good.log_odds(), after_bad.log_odds()) - kMargin;
  const double highest = std::max(after_good.log_odds(), after_bad.log_odds()) + kMargin;
  const double spacing = (highest - lowest) / (kBeliefs - 1);
  const auto belief_at = [&](std::size_t place) { return Belief::from_log_odds(lowest + place * spacing); };

  std::vector<Move> moves;
  for (std::size_t from = 0; from < kBeliefs; ++from) {
    const Belief prior = belief_at(from);
    for (const auto& [if_good, if_bad] : {std::pair{chain.good, chain.bad}, {1 - chain.good, 1 - chain.bad}}) {
      const double chance = prior.good * if_good + prior.bad * if_bad;
      if (chance == 0) continue;
      const double good = prior.good * if_good / chance, bad = prior.bad * if_bad / chance;
      const Belief next = {good * after_good.good + bad * after_bad.good, good * after_good.bad + bad * after_bad.bad};
      const auto to = std::min(static_cast<std::size_t>((next.log_odds() - lowest) / spacing), kBeliefs - 2);
      const Belief below = belief_at(to), above = belief_at(to + 1);
      const double upper_share = std::clamp(next.bad < 0.5 ? (next.bad - below.bad) / (above.bad - below.bad)
                                                           : (next.good - below.good) / (above.good - below.good),
                                            0.0, 1.0);
      moves.push_back({from, to, chance * (1 - upper_share), -std::log2(chance)});
      moves.push_back({from, to + 1, chance * upper_share, -std::log2(chance)});
    }
  }
  return moves;
}

/// Solves Poisson's equation, mean + lead[from] = E[reward + lead[to]], for a reward paid on each move. `mean` is the
/// reward per move in the long run, and `lead` how far ahead of it a start from each belief ends. The solution is
/// direct, since iterating would take as long as the channel's memory.
template <typename Reward>
std::pair<double, std::vector<double>> long_run(const std::vector<Move>& moves, Reward reward) {
  // Leads are fixed only up to a constant, so choose lead[0] = mean.
  std::vector<std::vector<double>> rows(kBeliefs, std::vector<double>(kBeliefs + 1));
  for (const Move& move : moves) {
    rows[move.from].back() += move.chance * reward(move);
    if (move.to == move.from) continue;
    rows[move.from][move.from] += move.chance;
    rows[move.from][move.to] -= move.chance;
  }
  for (auto& row : rows) row.front() += 1;

  const std::vector<double> lead = solve_linear(std::move(rows));
  return {lead.front(), lead};
}

double square(double x) { return x * x; }

}  // namespace

double bsc_dispersion(double flip) {
  if (flip <= 0 || flip >= 1) return 0;
  return flip * (1 - flip) * square(std::log2(1 - flip) - std::log2(flip));
}

double bpsk_dispersion(double sigma) {
  // The trapezoid rule converges geometrically on a smooth function under a Gaussian.
  constexpr int kStepsPerSigma = 50, kSigmas = 38;
  double mean = 0, mean_square = 0;
  for (int step = -kSigmas * kStepsPerSigma; step <= kSigmas * kStepsPerSigma; ++step) {
    const double z = static_cast<double>(step) / kStepsPerSigma;
    const double weight = std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi) / kStepsPerSigma;
    const double llr = 2 * (1 + sigma * z) / square(sigma);
    const double lost_bits = (std::max(-llr, 0.0) + std::log1p(std::exp(-std::abs(llr)))) / std::numbers::ln2;
    mean += weight * lost_bits;
    mean_square += weight * square(lost_bits);
  }
  return std::max(mean_square - square(mean), 0.0);
}

std::optional<double> gilbert_dispersion(const ErrorChain& chain) {
  if (chain.to_bad + chain.to_good < kSlowestChain) return std::nullopt;
  const std::vector<Move> moves = belief_moves(chain);
  const auto entropy = long_run(moves, [](const Move& move) { return move.surprise; });
  // Surprises are correlated; corrected by the change in lead they are not, and their sum is all but the same.
  const auto squared_innovation = [&](const Move& move) {
    const auto& [mean, lead] = entropy;
    return square(move.surprise - mean + lead[move.to] - lead[move.from]);
  };
  return std::max(long_run(moves, squared_innovation).first, 0.0);
}

double rayleigh_dispersion(double snr) {
  const double mean_square =
      mean_over_fades(snr, [](double error) { return bsc_dispersion(error) + std::pow(1 - binary_entropy(error), 2); });
  return std::max(0.0, mean_square - std::pow(rayleigh_capacity(snr), 2));
}

double z_dispersion(double drop) {
  if (drop == 0 || drop == 1) return 0;
  // The odds against a 1 arriving. Only a 1 that is sent has an uncertain fate.
  const double log_odds = binary_entropy(drop) / (1 - drop), ones_arriving = 1 / (1 + std::exp2(log_odds));
  return ones_arriving * drop * std::pow(std::log2((1 - drop) / drop) + log_odds, 2);
}

double erasure_dispersion(const ErrorChain& erasures) {
  // The variance of the count of erasures, whose correlation shrinks by 1 - change at each use.
  const double rate = erasures.error_rate(), bad = erasures.bad_share(), change = erasures.to_bad + erasures.to_good;
  return std::max(
      0.0, rate * (1 - rate) + 2 * bad * (1 - bad) * std::pow(erasures.bad - erasures.good, 2) * (1 - change) / change);
}

}  // namespace noisewire
