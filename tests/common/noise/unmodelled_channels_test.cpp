#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "common/noise/capacity.h"
#include "tests/common/noise/transmission.h"
#include "tests/support/targets.h"

// The channels whose laws have no formula: traces and the double well.

namespace noisewire {
namespace {

Made<ChannelModel> trace_of(const PlainBits& marks, const std::string& settings) {
  std::string text;
  for (const std::uint8_t mark : marks) text += static_cast<char>('0' + mark);
  Attachments files;
  files.add("marks", std::make_shared<Attachment>(text));
  return make_channel("trace:file=marks," + settings, std::nullopt, files);
}

TEST(Trace, ReplaysEachMarkOverItsSpanFromAnyOffset) {
  const PlainBits marks = random_bits(80'000, 1), bits = random_bits(70'001, 2);
  for (const std::size_t span : {1, 3, 1000}) {
    for (const std::string damage : {"flips", "erasures"}) {
      const auto channel = trace_of(marks, "as=" + damage + ",span=" + std::to_string(span));
      ASSERT_EQ(channel->length(), marks.size() * span);
      const std::uint64_t first = marks.size() * span - bits.size();
      const PlainBits seen = Transmission(*channel, *channel->make_noise(), Key(span), first, bits).values();
      for (std::size_t at = 0; at < bits.size(); ++at) {
        ASSERT_EQ(seen[at] != bits[at], marks[(first + at) / span] == 1) << at;
        ASSERT_EQ(seen[at] > 1, seen[at] != bits[at] && damage == "erasures") << at;
      }
    }
  }
}

TEST(Trace, HasTheCapacityOfItsFittedModel) {
  const auto source = make_channel("gilbert:p=0.01,r=0.1,good=0.001,bad=0.3", std::nullopt);
  const PlainBits marks = Transmission(*source, PlainBits(400'000)).values();
  const auto trace = trace_of(marks, "span=1");
  // The entropy is in proportion to the count of bursts, some 3600, each of which varies by about its mean.
  EXPECT_NEAR(trace->capacity(), source->capacity(), 5 * (1 - source->capacity()) * std::sqrt(2.0 / 3600));
  EXPECT_NEAR(1 - trace_of(marks, "span=8")->capacity(), (1 - trace->capacity()) / 8, 1e-12);
  EXPECT_NEAR(trace_of(marks, "span=8,as=erasures")->capacity(), 1 - trace->raw_error_rate(), 1e-12);
  EXPECT_EQ(trace->basis(), Basis::kFitted);
  EXPECT_FALSE(trace->exact_errors());
  EXPECT_EQ(trace_of(PlainBits(10), "span=8")->capacity(), 1);
}

/// The BER of the Euler-Maruyama chain at amplitude 0.3 and hold 50, from its law on a grid. No number is drawn.
double well_error_rate(double noise, double step) {
  constexpr int kReach = 10;
  const double spacing = std::sqrt(2 * noise * step);
  const int half = static_cast<int>(3 / spacing), well = static_cast<int>(1 / spacing);
  std::vector<std::array<double, 2 * kReach + 1>> moves(2 * half);
  for (int from = 0; from < 2 * half; ++from) {
    const double x = (from - half + 0.5) * spacing, drift = step * (x - x * x * x + 0.3) / spacing;
    for (int hop = -kReach; hop <= kReach; ++hop)
      moves[from][hop + kReach] = std::exp(-std::pow(hop - drift, 2) / 2) / std::sqrt(2 * std::numbers::pi);
  }
  std::vector<double> law(2 * half);
  law[half + well] = law[half - 1 - well] = 0.5;
  for (int taken = 0; taken < std::lround(50 / step); ++taken) {
    std::vector<double> next(law.size() + 2 * kReach);
    for (std::size_t from = 0; from < law.size(); ++from)
      for (int hop = 0; hop <= 2 * kReach; ++hop) next[from + hop] += law[from] * moves[from][hop];
    law.assign(next.begin() + kReach, next.end() - kReach);
  }
  return std::accumulate(law.begin(), law.begin() + half, 0.0);
}

TEST(Resonance, FollowsItsEquationWhateverTheStep) {
  const PlainBits bits = random_bits(1 << 17, 3);
  for (const auto& [noise, reference] :
       {std::pair{0.005, 0.483}, {0.02, 0.107}, {0.07, 0.0024}, {0.2, 0.078}, {1, 0.373}}) {
    const double rate = well_error_rate(noise, 0.05);
    EXPECT_NEAR(rate, reference, 0.005);
    EXPECT_NEAR(well_error_rate(noise, 0.025), rate, 0.05 * rate);
    const auto channel = make_channel("resonance:" + std::to_string(noise), std::nullopt);
    // Errors clump a little, so their variance is taken as twice the binomial one.
    const double deviation = std::sqrt(2 * rate * (1 - rate) / bits.size());
    EXPECT_NEAR(Transmission(*channel, bits).raw_errors, rate * bits.size(), 5 * deviation * bits.size()) << noise;
    EXPECT_NEAR(channel->raw_error_rate(), rate, 5 * std::numbers::sqrt2 * deviation);
    EXPECT_EQ(channel->capacity(), 1 - binary_entropy(channel->raw_error_rate()));
  }
}

TEST(Resonance, NeedsNoNoiseForAStrongSignal) {
  const PlainBits bits = random_bits(20'001, 4);
  const auto channel = make_channel("resonance:noise=0,amplitude=0.8,hold=10", std::nullopt);
  EXPECT_EQ(Transmission(*channel, *channel->make_noise(), Key(1), 77, bits).values(), bits);
}

TEST(Resonance, IsTheSameOnEveryTarget) {
  const PlainBits bits = random_bits(1000, 5);
  const auto channel = make_channel("resonance:noise=2,amplitude=1,hold=3", std::nullopt);
  const PlainBits expected = Transmission(*channel, bits).values();
  on_every_target([&] { EXPECT_EQ(Transmission(*channel, bits).values(), expected); });
}

}  // namespace
}  // namespace noisewire
