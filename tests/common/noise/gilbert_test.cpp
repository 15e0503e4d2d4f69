#include "common/noise/gilbert.h"

#include "common/noise/capacity.h"
#include "common/random/biased_bits.h"
#include "tests/common/noise/transmission.h"
#include "tests/support/goodness_of_fit.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

/// The joint chance of the flips so far and of each state at the next use.
struct Forward {
  double good = 0, bad = 0;

  double total() const { return good + bad; }
  Forward after(const ErrorChain& chain, bool flipped) const {
    const double in_good = good * (flipped ? chain.good : 1 - chain.good),
                 in_bad = bad * (flipped ? chain.bad : 1 - chain.bad);
    return {in_good * (1 - chain.to_bad) + in_bad * chain.to_good,
            in_good * chain.to_bad + in_bad * (1 - chain.to_good)};
  }
};

/// The chance of each pattern of flips over `uses`, from a state that is bad with chance `bad_share`.
std::vector<double> pattern_law(const ErrorChain& chain, int uses, double bad_share) {
  std::vector<double> law(1U << uses);
  for (std::size_t pattern = 0; pattern < law.size(); ++pattern) {
    Forward forward{1 - bad_share, bad_share};
    for (int use = 0; use < uses; ++use) forward = forward.after(chain, ((pattern >> use) & 1) != 0);
    law[pattern] = forward.total();
  }
  return law;
}

double surprise(double chance) { return chance > 0 ? -chance * std::log2(chance) : 0; }

/// The entropy of the last of `uses` flips, given the others.
double last_entropy(const ErrorChain& chain, int uses, double bad_share) {
  double entropy = 0;
  for (const double chance : pattern_law(chain, uses, bad_share)) entropy += surprise(chance);
  for (const double chance : pattern_law(chain, uses - 1, bad_share)) entropy -= surprise(chance);
  return entropy;
}

constexpr std::array<ErrorChain, 7> kQuickChains = {{{0.01, 0.1, 0.001, 0.3},
                                                     {0.1, 0.1, 0, 0.5},
                                                     {0.3, 0.4, 0.8, 0.1},
                                                     {0.9, 0.7, 0.05, 0.6},
                                                     {1, 0.3, 0, 0.9},
                                                     {0.2, 1, 0, 1},
                                                     {0.6, 0.41, 0.1, 0.7}}};

TEST(Gilbert, PatternsOfFlipsHaveTheirExactLaw) {
  // Far enough apart to be independent, and prime so that they fall at every place in a word.
  constexpr std::size_t kSpacing = 101;
  const PlainBits zeros(3'000'000);
  for (const ErrorChain& chain : kQuickChains) {
    const Transmission link(*make_gilbert(chain), zeros);
    std::vector<double> counts(256);
    for (std::size_t at = 0; at + 8 <= zeros.size(); at += kSpacing) ++counts[link.seen.bits().from(at) % 256];
    EXPECT_TRUE(FollowLaw(counts, pattern_law(chain, 8, chain.bad_share()))) << chain.to_bad << " " << chain.to_good;
  }
}

TEST(Gilbert, StartsStationaryAndRunsOnAcrossSegments) {
  for (const ErrorChain& chain : {ErrorChain{0.05, 0.1, 0, 1}, {0.9, 0.7, 0, 1}, {1e-6, 3e-6, 0, 1}, {1, 1, 0, 1}}) {
    const auto channel = make_gilbert(chain);
    const auto noise = channel->make_noise();
    for (const std::uint64_t first_use : {std::size_t{0}, 3 * BiasedBits::kSheetBits - 2}) {
      std::vector<double> counts(16);
      for (int seed = 0; seed < 2000; ++seed)
        ++counts[Transmission(*channel, *noise, Key(seed), first_use, PlainBits(4)).seen.bits().from(0) % 16];
      EXPECT_TRUE(FollowLaw(counts, pattern_law(chain, 4, chain.bad_share()))) << chain.to_bad << " from " << first_use;
    }
  }
}

TEST(Gilbert, ASlowChainKeepsItsStateOverManySegments) {
  constexpr double kChange = 1e-6;
  constexpr std::uint64_t kGap = 400'000;
  const auto channel = make_gilbert({kChange, kChange, 0, 1});
  const auto noise = channel->make_noise();
  std::vector<double> counts(2);
  for (int seed = 0; seed < 3000; ++seed) {
    const auto state = [&](std::uint64_t use) {
      return Transmission(*channel, *noise, Key(seed), use, {0}).raw_errors;
    };
    ++counts[state(2 * kGap) ^ state(kGap)];
  }
  const double same = (1 + std::pow(1 - 2 * kChange, kGap)) / 2;
  EXPECT_TRUE(FollowLaw(counts, std::vector{same, 1 - same}));
}

TEST(Gilbert, CapacityMatchesKnownValues) {
  EXPECT_NEAR(make_channel("gilbert:p=0.1,r=0.1,good=0,bad=0.5", {})->capacity(), 0.280225, 5e-7);
  const auto mild = make_channel("gilbert:p=0.01,r=0.1,good=0.001,bad=0.3", {});
  EXPECT_NEAR(mild->raw_error_rate(), 0.02818, 5e-6);
  EXPECT_NEAR(mild->capacity(), 0.85882, 5e-6);
  EXPECT_NEAR(mild->interleaved_capacity(), 0.815, 5e-4);
  const auto harsh = make_channel("gilbert:p=0.01,r=0.02,good=0.02,bad=0.5", {});
  EXPECT_NEAR(harsh->capacity(), 0.5102, 5e-5);
  EXPECT_NEAR(harsh->interleaved_capacity(), 0.3199, 5e-5);
}

TEST(Gilbert, CapacityLiesBetweenThoseWithAndWithoutTheFirstState) {
  constexpr int kUses = 14;
  for (const ErrorChain& chain : kQuickChains) {
    const double bad = chain.bad_share(), entropy_rate = 1 - chain_capacity(chain);
    EXPECT_LE(entropy_rate, last_entropy(chain, kUses, bad) + 1e-7);
    EXPECT_GE(entropy_rate, (1 - bad) * last_entropy(chain, kUses, 0) + bad * last_entropy(chain, kUses, 1) - 1e-7);
  }
}

TEST(Gilbert, CapacityOfSlowChainsFollowsFromTheGapsBetweenFlips) {
  // With a clean good state, a flip shows the state, so the gaps between flips are independent.
  for (const ErrorChain& chain :
       {ErrorChain{1e-4, 1e-3, 0, 0.5}, {2e-5, 1e-5, 0, 1e-3}, {1e-3, 1e-7, 0, 0.02}, {0.9999, 0.9999, 0, 0.01}}) {
    double gap_entropy = 0;
    for (Forward forward{chain.to_good, 1 - chain.to_good}; forward.total() > 1e-13;
         forward = forward.after(chain, false))
      gap_entropy += surprise(forward.bad * chain.bad);
    EXPECT_NEAR(chain_capacity(chain), 1 - chain.error_rate() * gap_entropy, 1e-7) << chain.to_bad;
  }
}

TEST(Gilbert, CapacityWithAVisibleStateLosesOnlyTheChainsEntropy) {
  const std::array chances = {1e-300, 1e-12, 1e-7, 1e-3, 0.3, 0.7, 1 - 1e-7, 1.0};
  for (const double to_bad : chances) {
    for (const double to_good : chances) {
      const ErrorChain chain{to_bad, to_good, 0, 1};
      const double entropy =
          (1 - chain.bad_share()) * binary_entropy(to_bad) + chain.bad_share() * binary_entropy(to_good);
      EXPECT_NEAR(chain_capacity(chain), 1 - entropy, 1e-6) << to_bad << " " << to_good;
    }
  }
}

TEST(Gilbert, MemoryIsTheTimeToForgetTheState) {
  EXPECT_DOUBLE_EQ(make_gilbert({0.01, 0.09, 0, 0.5})->error_chain().memory(), 10);
  EXPECT_DOUBLE_EQ(make_gilbert({1, 0.75, 0, 0.5})->error_chain().memory(), 4);
  for (const ErrorChain& chain :
       {ErrorChain{0, 0.1, 0.2, 0.4}, {0.1, 0, 0.4, 0.2}, {0.25, 0.75, 0.1, 0.5}, {0.1, 0.1, 0.2, 0.2}}) {
    EXPECT_EQ(make_gilbert(chain)->error_chain().memory(), 0);
    EXPECT_DOUBLE_EQ(make_gilbert(chain)->raw_error_rate(), 0.2);
  }
}

TEST(Burst, IsAChainWithTheGivenRateAndLength) {
  const ErrorChain chain = make_channel("burst:ber=0.01,length=20", {})->error_chain();
  EXPECT_DOUBLE_EQ(chain.error_rate(), 0.01);
  EXPECT_DOUBLE_EQ(chain.to_good, 0.05);
  EXPECT_EQ(chain.good, 0);
  EXPECT_EQ(chain.bad, 0.5);
}

TEST(Burst, ImpossibleChainsAreRefused) {
  EXPECT_THAT([] { make_channel("gilbert:p=0,r=0,good=0,bad=1", {}); }, IsRefusedNaming("both be 0"));
  EXPECT_THAT([] { make_channel("gilbert:p=0.1,r=0.1,good=0", {}); }, IsRefusedNaming("needs a value for bad"));
  EXPECT_THAT([] { make_channel("burst:ber=0.01,length=0.5", {}); }, IsRefusedNaming("from 1 to"));
  EXPECT_THAT([] { make_channel("burst:ber=0.5,length=2", {}); }, IsRefusedNaming("at most 0.333333333333333"));
  EXPECT_NEAR(make_channel("burst:ber=0.333333333333333,length=2", {})->raw_error_rate(), 1.0 / 3, 1e-14);
}

}  // namespace
}  // namespace noisewire
