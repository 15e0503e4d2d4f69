#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "common/inference/state_tracker.h"
#include "common/noise/fitting/fit.h"
#include "common/noise/fitting/mark_tree.h"
#include "common/noise/fitting/run_lengths.h"
#include "common/noise/gilbert.h"
#include "common/random/generator.h"
#include "tests/common/noise/transmission.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

constexpr ErrorChain kChain{.to_bad = 0.01, .to_good = 0.04, .good = 0.02, .bad = 0.5};

PlainBits marks_of(const ErrorChain& chain, std::size_t count) {
  return Transmission(*make_gilbert(chain), PlainBits(count)).values();
}

/// The forward-backward algorithm as textbooks give it. Use t weighs an error against none as `error[t]` to 1 less
/// that.
struct PlainInference {
  using Pair = std::array<double, 2>;

  PlainInference(const ErrorChain& chain, const std::vector<double>& error) : llrs(error.size()) {
    const Pair flip = {chain.good, chain.bad}, exit = {chain.to_bad, chain.to_good};
    const auto fits = [&](std::size_t t, int s) { return flip[s] * error[t] + (1 - flip[s]) * (1 - error[t]); };
    std::vector<Pair> before = {{1 - chain.bad_share(), chain.bad_share()}};
    std::vector<double> scale;
    for (std::size_t t = 0; t < error.size(); ++t) {
      const double good = before[t][0] * fits(t, 0), bad = before[t][1] * fits(t, 1);
      scale.push_back(good + bad);
      counts.log_likelihood += std::log(scale[t]);
      const double next_bad = (good * exit[0] + bad * (1 - exit[1])) / scale[t];
      before.push_back({1 - next_bad, next_bad});
    }
    Pair next = {1, 1};
    for (std::size_t t = error.size(); t-- > 0;) {
      Pair after{};
      double flipped = 0, kept = 0;
      for (int s = 0; s < 2; ++s) {
        after[s] = ((1 - exit[s]) * next[s] + exit[s] * next[1 - s]) / scale[t];
        ChainCounts::InState& sums = s == 0 ? counts.good : counts.bad;
        sums.uses += before[t][s] * fits(t, s) * after[s];
        sums.errors += before[t][s] * flip[s] * error[t] * after[s];
        sums.exits += before[t][s] * fits(t, s) * exit[s] * next[1 - s] / scale[t];
        flipped += before[t][s] * after[s] * flip[s];
        kept += before[t][s] * after[s] * (1 - flip[s]);
      }
      llrs[t] = std::log(kept / flipped);
      next = {fits(t, 0) * after[0], fits(t, 1) * after[1]};
    }
  }

  ChainCounts counts;
  std::vector<double> llrs;  ///< Of there being no error, from the other uses.
};

std::vector<double> numbers_in(const ChainCounts& counts) {
  return {counts.good.uses, counts.good.errors, counts.good.exits,
          counts.bad.uses,  counts.bad.errors,  counts.bad.exits};
}

void expect_counts_near(const ChainCounts& found, const ChainCounts& plain, double share) {
  for (std::size_t at = 0; at < numbers_in(plain).size(); ++at)
    EXPECT_NEAR(numbers_in(found)[at], numbers_in(plain)[at], share * numbers_in(plain)[at]) << "count " << at;
}

TEST(MarkTree, AgreesWithThePlainAlgorithm) {
  for (const std::size_t count : {1, 2, 7, 8, 9, 24, 1000, 100'003}) {
    const PlainBits marks = marks_of(kChain, count);
    BitBuffer buffer;
    const ChainCounts found = MarkTree(pack(marks, buffer)).expect(kChain);
    const ChainCounts plain = PlainInference(kChain, {marks.begin(), marks.end()}).counts;
    expect_counts_near(found, plain, 1e-9);
    EXPECT_NEAR(found.log_likelihood, plain.log_likelihood, 1e-11 * count);
  }
}

TEST(Fit, RecoversAKnownChain) {
  constexpr std::size_t kMarks = 1'000'000;
  BitBuffer buffer;
  const ErrorChain found = best_fit(pack(marks_of(kChain, kMarks), buffer));
  // Five deviations of what one who saw the states would count, and twice that as they are hidden.
  const auto tolerance = [](double chance, double share) {
    return 10 * std::sqrt(chance * (1 - chance) / (share * kMarks));
  };
  const double bad = kChain.bad_share();
  EXPECT_NEAR(found.to_bad, kChain.to_bad, tolerance(kChain.to_bad, 1 - bad));
  EXPECT_NEAR(found.to_good, kChain.to_good, tolerance(kChain.to_good, bad));
  EXPECT_NEAR(found.good, kChain.good, tolerance(kChain.good, 1 - bad));
  EXPECT_NEAR(found.bad, kChain.bad, tolerance(kChain.bad, bad));
}

TEST(Fit, FindsNoMemoryInIndependentMarks) {
  for (const double rate : {0.0, 0.001, 0.05, 0.5, 0.9, 1.0}) {
    for (const std::size_t count : {1, 50, 100'000}) {
      BitBuffer buffer;
      const ConstBits marks = pack(marks_of({.good = rate, .bad = rate}, count), buffer);
      EXPECT_TRUE(best_fit(marks).memoryless()) << rate << ' ' << count;
      EXPECT_TRUE(std::isfinite(fit_gilbert(marks).description_bits()));
    }
  }
}

TEST(Fit, ChargesForMarksAndParameters) {
  BitBuffer buffer;
  const Fit fit = fit_bsc(pack({0, 1, 1, 0}, buffer));
  EXPECT_EQ(fit.chain.good, 0.5);
  EXPECT_EQ(fit.description_bits(), 4 + 1);
}

TEST(RunLengths, ExpectationIsTheMeanOverAllSequences) {
  constexpr std::size_t kMarks = 9;
  std::array<double, kMarks + 2> mean{};
  for (std::uint64_t pattern = 0; pattern < 1 << kMarks; ++pattern) {
    BitBuffer buffer;
    const Bits marks = buffer.take(kMarks);
    store_word(marks.data, pattern);
    const double chance = std::exp(MarkTree(marks).expect(kChain).log_likelihood);
    for (const auto& [length, runs] : count_runs(marks))
      for (std::size_t shortest = 1; shortest <= length; ++shortest) mean[shortest] += chance * runs;
  }
  for (std::size_t shortest = 1; shortest < mean.size(); ++shortest)
    EXPECT_NEAR(expected_runs(kChain, kMarks, shortest), mean[shortest], 1e-12);
}

/// Random bits through the chain, with beliefs about them that are right three times in four.
struct Tracked {
  explicit Tracked(std::size_t uses) {
    PlainBits arrived = marks_of(kChain, uses), sent(uses);
    Dice dice(Key{uses});
    for (std::size_t at = 0; at < uses; ++at) arrived[at] ^= sent[at] = dice.below(2);
    BitBuffer buffer;
    unit = tracker.start(kChain, pack(arrived, buffer)).unit;
    for (std::size_t at = 0; at < uses; ++at) {
      const int belief = (static_cast<int>(dice.below(120)) - 30) * (1 - 2 * sent[at]);
      tracker.beliefs()[at] = static_cast<std::int16_t>(belief);
      signs.push_back(1 - 2 * arrived[at]);
      error.push_back(1 / (1 + std::exp(belief * signs[at] * unit)));
    }
  }

  StateTracker tracker;
  double unit = 0;
  std::vector<int> signs;
  std::vector<double> error;
};

TEST(StateTracker, AgreesWithThePlainAlgorithm) {
  for (const std::size_t uses : {1, 63, 4097, 18'444, 70'001}) {
    Tracked tracked(uses);
    const PlainInference plain(kChain, tracked.error);
    const Llrs llrs = tracked.tracker.weigh(kChain, 1);
    double gap = 0;
    for (std::size_t at = 0; at < uses; ++at)
      gap += std::abs(llrs.values[at] * llrs.unit * tracked.signs[at] - plain.llrs[at]) / uses;
    EXPECT_LT(gap, 0.06 + llrs.unit / 2) << uses;  // A rough logarithm, and rounding.
  }
}

TEST(StateTracker, CountsAsThePlainAlgorithmDoes) {
  Tracked tracked(2 * Stretches::kCount * 300);  // No padding, which would count as uses of which nothing is known.
  const ChainCounts found = tracked.tracker.expect(kChain), plain = PlainInference(kChain, tracked.error).counts;
  expect_counts_near(found, plain, 0.003);  // The error of the fine exponential.

  const ErrorChain other{.good = 0.1, .bad = 0.1};
  const double gain = plain.log_likelihood - PlainInference(other, tracked.error).counts.log_likelihood;
  EXPECT_NEAR(found.log_likelihood - tracked.tracker.expect(other).log_likelihood, gain, 0.01 * std::abs(gain));
}

TEST(StateTracker, IsTheSameOnEveryTarget) {
  std::vector<std::vector<double>> results;
  on_every_target([&] {
    Tracked tracked(20'001);
    const ChainCounts counts = tracked.tracker.expect(kChain);
    std::vector<double>& numbers = results.emplace_back(numbers_in(counts));
    numbers.push_back(counts.log_likelihood);
    for (const std::int16_t llr : tracked.tracker.weigh(kChain, 0.3).values) numbers.push_back(llr);
    EXPECT_TRUE(numbers == results.front());
  });
}

}  // namespace
}  // namespace noisewire
