#include "common/inference/fit.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <string>

#include "common/bits/bit_ops.h"
#include "common/inference/mark_tree.h"

namespace noisewire {
namespace {

/// A chain's chances as log-odds, in which any step leads to another chain.
using LogOdds = std::array<double, 4>;

LogOdds log_odds(const ErrorChain& chain) {
  const auto of = [](double chance) { return std::log(chance) - std::log1p(-chance); };
  return {of(chain.to_bad), of(chain.to_good), of(chain.good), of(chain.bad)};
}

ErrorChain chain_from(const LogOdds& odds) {
  static constexpr double kWidest = 30;
  const auto of = [](double value) { return 1 / (1 + std::exp(-std::clamp(value, -kWidest, kWidest))); };
  return {of(odds[0]), of(odds[1]), of(odds[2]), of(odds[3])};
}

/// Keeps four digits of the chance or of its complement, whichever is smaller.
double rounded(double chance) {
  return chance > 0.5 ? 1 - rounded(1 - chance) : std::stod(fmt::format("{:.4g}", chance));
}

double parameter_bits(int parameters, ConstBits marks) { return parameters * std::log2(marks.size) / 2; }

/// Baum-Welch from one start. Plain steps crawl where the states are hard to tell apart, so each round takes two and
/// leaps along the curve through them (Varadhan and Roland's SQUAREM).
class Climb {
 public:
  Climb(MarkTree& tree, const ErrorChain& start) : tree_(&tree), best_(step_from(log_odds(start))) {}

  double height() const { return best_.height; }
  ErrorChain chain() const { return chain_from(best_.from); }

  void run(std::size_t most_rounds) {
    constexpr double kLeastGain = 1e-3;
    for (std::size_t round = 0; round < most_rounds && !settled_; ++round) {
      const double before = best_.height;
      leap();
      settled_ = best_.height - before < kLeastGain;
    }
  }

 private:
  struct Step {
    LogOdds from, to;
    double height;  ///< At `from`: the log likelihood, with the half counts that `ChainCounts::estimate` adds.
  };

  Step step_from(const LogOdds& from) const {
    const ErrorChain chain = chain_from(from);
    double height = tree_->log_likelihood(chain);
    for (const double chance : {chain.to_bad, chain.to_good, chain.good, chain.bad})
      height += std::log(chance * (1 - chance)) / 2;
    return {log_odds(chain), log_odds(tree_->expected_counts().estimate()), height};
  }

  void leap() {
    const Step second = step_from(best_.to);
    LogOdds speed{}, bend{}, target{};
    double speed_squared = 0, bend_squared = 0;
    for (std::size_t at = 0; at < target.size(); ++at) {
      speed[at] = best_.to[at] - best_.from[at];
      bend[at] = second.to[at] - second.from[at] - speed[at];
      speed_squared += speed[at] * speed[at];
      bend_squared += bend[at] * bend[at];
    }
    const double length = bend_squared > 0 ? std::clamp(std::sqrt(speed_squared / bend_squared), 1.0, reach_) : 1;
    for (std::size_t at = 0; at < target.size(); ++at)
      target[at] = best_.from[at] + length * (2 * speed[at] + length * bend[at]);
    const Step landed = step_from(step_from(target).to);
    const bool gained = landed.height >= second.height;
    best_ = gained ? landed : second;
    reach_ = gained ? std::max(reach_, 4 * length) : std::max(1.0, length / 4);
  }

  MarkTree* tree_;
  Step best_;
  double reach_ = 4;  ///< The longest leap to try, in plain steps.
  bool settled_ = false;
};

/// Chains of about this error rate: short dense bursts, long ones, a slow drift, and errors that take turns.
std::array<ErrorChain, 4> starts(double error_rate) {
  const bool mostly_errors = error_rate > 0.5;
  const double rare = std::max(mostly_errors ? 1 - error_rate : error_rate, 1e-12);
  const auto start = [&](double to_good, double bad) {
    const double good = rare / 4, bad_share = (rare - good) / (bad - good);
    const double to_bad = std::min(to_good * bad_share / (1 - bad_share), 0.9);
    return mostly_errors ? ErrorChain{to_bad, to_good, 1 - good, 1 - bad} : ErrorChain{to_bad, to_good, good, bad};
  };
  return {start(0.2, 0.8), start(0.02, std::sqrt(rare)), start(0.001 * std::sqrt(rare), 1.75 * rare), start(0.9, 0.9)};
}

}  // namespace

Fit fit_bsc(ConstBits marks) {
  const std::uint64_t ones = count_ones(marks);
  const double rate = rounded(static_cast<double>(ones) / static_cast<double>(marks.size));
  const auto bits = [](std::uint64_t count, double chance) { return count == 0 ? 0 : count * -std::log2(chance); };
  return {{.good = rate, .bad = rate}, bits(ones, rate) + bits(marks.size - ones, 1 - rate), parameter_bits(1, marks)};
}

Fit fit_gilbert(ConstBits marks) {
  // Rounds times nodes: it bounds the time spent on a flat likelihood, where there is next to nothing to gain.
  constexpr std::size_t kEffort = 8'000'000;
  MarkTree tree(marks);
  const std::size_t rounds = std::clamp<std::size_t>(kEffort / tree.nodes(), 12, 100);
  std::vector<Climb> climbs;
  for (const ErrorChain& start : starts(fit_bsc(marks).chain.good)) climbs.emplace_back(tree, start).run(rounds / 6);
  Climb& best = *std::ranges::max_element(climbs, {}, &Climb::height);
  best.run(rounds);

  const ErrorChain found = with_states_in_order(best.chain());
  const ErrorChain chain{rounded(found.to_bad), rounded(found.to_good), rounded(found.good), rounded(found.bad)};
  return {chain, -tree.log_likelihood(chain) / std::numbers::ln2, parameter_bits(4, marks)};
}

ErrorChain best_fit(ConstBits marks) {
  return std::ranges::min({fit_bsc(marks), fit_gilbert(marks)}, {}, &Fit::description_bits).chain;
}

}  // namespace noisewire
