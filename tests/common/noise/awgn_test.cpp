#include "common/noise/awgn.h"

#include "common/noise/capacity.h"
#include "common/random/bell_bytes.h"
#include "tests/common/noise/transmission.h"
#include "tests/support/goodness_of_fit.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

Made<ChannelModel> awgn(double esn0) { return make_channel(fmt::format("awgn:esn0={}", esn0), {}); }

TEST(Awgn, SampleLawHasGaussianTailsAndSaturates) {
  constexpr double kSixSigma = 9.865876450377e-10, kTwoSigma = 0.02275013194818;
  const ByteLaw law = sample_law({.sigma = 0.5, .step = 0.05}, 1);
  EXPECT_NEAR(std::accumulate(law.begin(), law.end(), 0.0), 1, 1e-14);
  EXPECT_NEAR(std::accumulate(law.begin(), law.begin() + 128, 0.0) / kTwoSigma, 1, 1e-11);
  EXPECT_NEAR(std::accumulate(law.begin(), law.begin() + 128 - 40, 0.0) / kSixSigma, 1, 1e-11);
  EXPECT_NEAR(std::accumulate(law.begin() + 128 + 80, law.end(), 0.0) / kSixSigma, 1, 1e-11);
  EXPECT_NEAR(sample_law({.sigma = 1, .step = 7.0 / 127}, 1).back() / kSixSigma, 1, 1e-11);
  EXPECT_NEAR(sample_law({.sigma = 1, .step = 5.0 / 127}, 1).front() / kSixSigma, 1, 1e-11);
}

TEST(Awgn, TablesImplyTheSampleLawAtEveryNoiseLevelAndTilt) {
  for (int quarter_db = -400; quarter_db <= 400; ++quarter_db) {
    for (const double level : {1.0, 0.43, 0.0}) {
      const ByteLaw law = sample_law(*awgn(quarter_db / 4.0)->gaussian_law(), level);
      const BellBytes sampler(law);
      const ByteLaw implied = sampler.implied_law();
      for (std::size_t at = 0; at < law.size(); ++at)
        ASSERT_NEAR(implied[at], law[at], law[at] * 1e-11 + 1e-20) << quarter_db / 4.0 << " dB, level " << level;
      ASSERT_LT(sampler.redrawn_share(), 0.05) << "a poor sketch at " << quarter_db / 4.0 << " dB, level " << level;
    }
  }
}

TEST(Awgn, SamplesFollowTheirLawAndIgnoreTheirNeighbours) {
  const PlainBits bits = random_bits(2'000'000, 4);
  for (const double esn0 : {-30, -4, 1, 4, 12, 25}) {
    const auto channel = awgn(esn0);
    const ByteLaw law = sample_law(*channel->gaussian_law(), 1);
    const Transmission link(*channel, bits);
    const auto index_at = [&](std::size_t use) {
      return (bits[use] == 1 ? ~link.seen.samples()[use] : link.seen.samples()[use]) + 128;
    };
    std::vector<double> counts(256), pair_counts(256 * 256), pair_law;
    for (std::size_t use = 0; use < bits.size(); ++use) ++counts[index_at(use)];
    for (std::size_t use = 0; use < bits.size(); use += 2) ++pair_counts[256 * index_at(use) + index_at(use + 1)];
    for (const double first : law)
      for (const double second : law) pair_law.push_back(first * second);
    EXPECT_TRUE(FollowLaw(counts, law)) << esn0;
    EXPECT_TRUE(FollowLaw(pair_counts, pair_law)) << esn0;
  }
}

TEST(Awgn, BeliefsAreTheLlrsOfTheSamples) {
  const auto channel = awgn(0);
  const GaussianLaw noise = *channel->gaussian_law();
  EXPECT_DOUBLE_EQ(noise.sigma, std::sqrt(0.5));
  EXPECT_DOUBLE_EQ(noise.step, std::sqrt(1.5) / 20);
  Buffer<std::uint8_t> bytes;
  const Observations seen{Observations::kSamples, bytes.take(256).data(), 256};
  std::iota(seen.samples().begin(), seen.samples().end(), -128);
  Buffer<std::int16_t> scratch;
  const Llrs llrs = channel->weigh(seen, scratch.take(256));
  for (int value = -128; value < 128; ++value) {
    EXPECT_EQ(llrs.values[value + 128], 2 * value + 1);
    EXPECT_NEAR(llrs.values[value + 128] * llrs.unit, 2 * (value + 0.5) * noise.step / 0.5, 1e-12);
  }
}

TEST(Awgn, CapacityMeetsEachRateAtItsKnownLimit) {
  for (const auto& [rate, limit] :
       {std::pair{0.25, -0.794}, {1.0 / 3, -0.495}, {0.5, 0.187}, {2.0 / 3, 1.059}, {0.75, 1.626}}) {
    EXPECT_LT(make_channel(fmt::format("awgn:{}", limit - 0.001), rate)->capacity(), rate);
    EXPECT_GT(make_channel(fmt::format("awgn:{}", limit + 0.001), rate)->capacity(), rate);
  }
}

TEST(Awgn, CapacityKeepsItsPrecisionAtBothEnds) {
  EXPECT_NEAR(bpsk_capacity(1e4) * 2e8 * std::log(2), 1, 1e-7);
  EXPECT_EQ(bpsk_capacity(1e-3), 1);
}

TEST(Awgn, KnowsBothRatiosGivenARate) {
  const auto channel = make_channel("awgn:3.9", 1723.0 / 2048);
  EXPECT_EQ(channel.spec, "awgn:ebn0=3.9");
  EXPECT_EQ(channel->signal_to_noise()->ebn0, 3.9);
  EXPECT_NEAR(channel->signal_to_noise()->esn0, 3.15, 0.005);
  EXPECT_NEAR(channel->raw_error_rate(), 0.0211, 5e-5);
  EXPECT_NEAR(*make_channel("awgn:esn0=-3", 0.1)->signal_to_noise()->ebn0, 7, 1e-12);
  EXPECT_EQ(awgn(-3)->signal_to_noise()->ebn0, std::nullopt);
}

TEST(Awgn, TakesExactlyOneRatioAndEbn0OnlyWithARate) {
  EXPECT_THAT([] { make_channel("awgn", 1); }, IsRefusedNaming("exactly one"));
  EXPECT_THAT([] { make_channel("awgn:ebn0=1,esn0=1", 1); }, IsRefusedNaming("exactly one"));
  EXPECT_THAT([] { make_channel("awgn:1", {}); }, IsRefusedNaming("give esn0"));
}

}  // namespace
}  // namespace noisewire
