#include "common/noise/fitting/baum_welch.h"

#include <array>
#include <cmath>
#include <string>

#include "common/spec/numbers.h"
#include "common/support/format.h"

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

/// Each outcome is credited with half an occurrence more than was counted, so that none is ever ruled out.
ErrorChain estimate(const ChainCounts& counts) {
  const auto chance = [](double count, double uses) { return (std::clamp(count, 0.0, uses) + 0.5) / (uses + 1); };
  return {.to_bad = chance(counts.good.exits, counts.good.uses),
          .to_good = chance(counts.bad.exits, counts.bad.uses),
          .good = chance(counts.good.errors, counts.good.uses),
          .bad = chance(counts.bad.errors, counts.bad.uses)};
}

/// Baum-Welch from one start. Plain steps crawl where the states are hard to tell apart, so each round takes two and
/// leaps along the curve through them (Varadhan and Roland's SQUAREM).
class Climb {
 public:
  Climb(const Evidence& evidence, const ErrorChain& start) : evidence_(&evidence), best_(step_from(log_odds(start))) {}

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
    double height = 0;  ///< At `from`: the log likelihood, with the half counts that `estimate` adds.
  };

  Step step_from(const LogOdds& from) const {
    const ErrorChain chain = chain_from(from);
    const ChainCounts counts = (*evidence_)(chain);
    double height = counts.log_likelihood;
    for (const double chance : {chain.to_bad, chain.to_good, chain.good, chain.bad})
      height += std::log(chance * (1 - chance)) / 2;
    return {log_odds(chain), log_odds(estimate(counts)), height};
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

  const Evidence* evidence_;
  Step best_;
  double reach_ = 4;  ///< The longest leap to try, in plain steps.
  bool settled_ = false;
};

}  // namespace

double round_chance(double chance) {
  const auto four_digits = [](double value) { return parse_real(fmt::format("{:.4g}", value)).value_or(value); };
  return chance > 0.5 ? 1 - four_digits(1 - chance) : four_digits(chance);
}

ErrorChain with_states_in_order(const ErrorChain& chain) {
  return chain.good <= chain.bad ? chain : ErrorChain{chain.to_good, chain.to_bad, chain.bad, chain.good};
}

double likeliest_error_rate(const Evidence& evidence, double guess) {
  constexpr std::size_t kRounds = 8;
  // Nothing tells two equal states apart, so they stay equal.
  Climb climb(evidence, {.good = guess, .bad = guess});
  climb.run(kRounds);
  return round_chance(climb.chain().error_rate());
}

std::vector<ErrorChain> varied_chains(double error_rate) {
  const bool mostly_errors = error_rate > 0.5;
  const double rare = std::max(mostly_errors ? 1 - error_rate : error_rate, 1e-12);
  const auto start = [&](double to_good, double bad) {
    const double good = rare / 4, bad_share = (rare - good) / (bad - good);
    const double to_bad = std::min(to_good * bad_share / (1 - bad_share), 0.9);
    return mostly_errors ? ErrorChain{to_bad, to_good, 1 - good, 1 - bad} : ErrorChain{to_bad, to_good, good, bad};
  };
  return {start(0.2, 0.8), start(0.02, std::sqrt(rare)), start(0.001 * std::sqrt(rare), 1.75 * rare), start(0.9, 0.9)};
}

ErrorChain likeliest_chain(const Evidence& evidence, const std::vector<ErrorChain>& starts, std::size_t rounds) {
  std::vector<Climb> climbs;
  climbs.reserve(starts.size());
  for (const ErrorChain& start : starts) climbs.emplace_back(evidence, start).run(rounds / 6);
  Climb& best = *std::ranges::max_element(climbs, {}, &Climb::height);
  best.run(rounds);

  const auto [to_bad, to_good, good, bad] = best.chain();
  return with_states_in_order({round_chance(to_bad), round_chance(to_good), round_chance(good), round_chance(bad)});
}

}  // namespace noisewire
