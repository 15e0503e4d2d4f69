#include "common/noise/fitting/fit.h"

#include <numbers>

#include "common/bits/bit_ops.h"
#include "common/noise/fitting/mark_tree.h"

namespace noisewire {

Fit fit_bsc(ConstBits marks) {
  const std::uint64_t ones = count_ones(marks);
  const double rate = round_chance(static_cast<double>(ones) / static_cast<double>(marks.size));
  const auto bits = [](std::uint64_t count, double chance) { return count == 0 ? 0 : count * std::log2(1 / chance); };
  return {.chain = {.good = rate, .bad = rate},
          .marks_bits = bits(ones, rate) + bits(marks.size - ones, 1 - rate),
          .parameter_bits = parameter_bits(1, marks.size)};
}

Fit fit_gilbert(ConstBits marks) {
  // Rounds times nodes: it bounds the time spent on a flat likelihood, where there is next to nothing to gain.
  constexpr std::size_t kEffort = 16'000'000;
  MarkTree tree(marks);
  const std::size_t rounds = std::clamp<std::size_t>(kEffort / tree.nodes(), 12, 100);
  const ErrorChain chain =
      likeliest_chain(std::bind_front(&MarkTree::expect, &tree), varied_chains(fit_bsc(marks).chain.good), rounds);
  return {.chain = chain,
          .marks_bits = -tree.expect(chain).log_likelihood / std::numbers::ln2,
          .parameter_bits = parameter_bits(4, marks.size)};
}

Fit briefer(const Fit& one, const Fit& other) { return std::ranges::min(one, other, {}, &Fit::description_bits); }

ErrorChain best_fit(ConstBits marks) { return briefer(fit_bsc(marks), fit_gilbert(marks)).chain; }

ErrorChain spread_over_bits(const ErrorChain& marks, std::uint64_t span) {
  const double rate = marks.error_rate(), change = 1 / (span * std::max(1.0, marks.memory()));
  if (span == 1 || rate == 0 || rate == 1) return marks;
  return {.to_bad = rate * change, .to_good = (1 - rate) * change, .good = 0, .bad = 1};
}

}  // namespace noisewire
