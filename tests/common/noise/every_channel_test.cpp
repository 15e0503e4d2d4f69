#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "tests/common/noise/transmission.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

constexpr double kRate = 0.5;

/// Each catalogue entry's example, and the corners of the parameters. Channels with no formula have their own tests.
std::vector<std::string> specs() {
  std::vector<std::string> all = {"bsc:0",
                                  "bsc:1e-9",
                                  "bsc:0.1",
                                  "bsc:0.5",
                                  "bsc:0.7",
                                  "bsc:0.999",
                                  "bsc:1",
                                  "gilbert:p=0,r=0.1,good=0.1,bad=0.4",
                                  "gilbert:p=0.1,r=0,good=0.1,bad=0.4",
                                  "gilbert:p=1,r=0.2,good=0,bad=0.4",
                                  "gilbert:p=0.2,r=1,good=0,bad=1",
                                  "gilbert:p=1,r=1,good=0,bad=1",
                                  "gilbert:p=0.9,r=0.7,good=0.01,bad=0.6",
                                  "gilbert:p=0.01,r=0.1,good=0.9,bad=0.1",
                                  "gilbert:p=4e-6,r=4e-6,good=0,bad=1",
                                  "gilbert:p=0.999996,r=0.999996,good=0,bad=1",
                                  "burst:ber=0,length=5",
                                  "burst:ber=0.25,length=1",
                                  "burst:ber=0.01,length=2000",
                                  "awgn:esn0=-100",
                                  "awgn:esn0=-4",
                                  "awgn:esn0=15",
                                  "awgn:esn0=100",
                                  "bec:0",
                                  "bec:1",
                                  "z:0",
                                  "z:0.9",
                                  "z:1",
                                  "rayleigh:esn0=-100",
                                  "rayleigh:esn0=-12",
                                  "rayleigh:esn0=0",
                                  "rayleigh:esn0=25",
                                  "rayleigh:esn0=100",
                                  "gilbert:p=0.01,r=0.1,good=0.01,bad=1,as=erasures"};
  for (const ChannelEntry& entry : channel_catalogue())
    if (entry.about.name != "trace" && entry.about.name != "resonance") all.push_back(entry.about.example);
  return all;
}

std::size_t differences(const PlainBits& a, const PlainBits& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), std::size_t{0}, std::plus(), std::not_equal_to());
}

class EveryChannel : public testing::TestWithParam<std::string> {
 protected:
  /// Five deviations of a count of errors, allowing for their clumping.
  double tolerance(double rate) const {
    return 5 * std::sqrt(bits.size() * rate * (1 - rate) * (1 + 2 * channel->error_chain().memory()));
  }

  const Made<ChannelModel> channel = make_channel(GetParam(), kRate);
  static inline const PlainBits bits = random_bits(400'003, 1);
};

TEST_P(EveryChannel, ShowsASpecThatCanBeTypedBack) { EXPECT_EQ(make_channel(channel.spec, kRate).spec, channel.spec); }

TEST_P(EveryChannel, CuttingAStreamAnywhereGivesTheSameNoise) {
  const Key key(3);
  const auto noise = channel->make_noise();
  for (const std::uint64_t origin : {std::uint64_t{0}, (std::uint64_t{1} << 40) + 5}) {
    const Transmission whole(*channel, *channel->make_noise(), key, origin, bits);
    const std::vector<std::size_t> cuts = {0, 0, 1, 64, 16'384, 65'535, 65'536, 65'539, 200'000, 333'331, bits.size()};
    std::vector<std::uint8_t> joined(bits.size());
    std::uint64_t errors = 0;
    for (const std::size_t piece : {8, 2, 3, 9, 0, 6, 7, 1, 5, 4}) {
      const PlainBits part(bits.begin() + cuts[piece], bits.begin() + cuts[piece + 1]);
      const Transmission cut(*channel, *noise, key, origin + cuts[piece], part);
      std::ranges::copy(cut.values(), joined.begin() + cuts[piece]);
      errors += cut.raw_errors;
    }
    EXPECT_EQ(differences(joined, whole.values()), 0) << "from " << origin;
    EXPECT_EQ(errors, whole.raw_errors);
  }
}

TEST_P(EveryChannel, ASourceForgetsTheLastKey) {
  const auto noise = channel->make_noise();
  const PlainBits few(bits.begin(), bits.begin() + 100);
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    EXPECT_EQ(Transmission(*channel, *noise, Key(seed), 70'000, few).values(),
              Transmission(*channel, *channel->make_noise(), Key(seed), 70'000, few).values());
  }
}

TEST_P(EveryChannel, EveryTargetAgrees) {
  const PlainBits some(bits.begin(), bits.begin() + 70'001);
  const auto outcome = [&] {
    const Transmission link(*channel, *channel->make_noise(), Key(5), 77, some);
    BitBuffer decisions;
    Buffer<std::int16_t> beliefs;
    const Llrs llrs = channel->weigh(link.seen, beliefs.take(some.size()));
    return std::tuple(link.values(), link.raw_errors, unpack(channel->decide(link.seen, decisions.take(some.size()))),
                      std::vector(llrs.values.begin(), llrs.values.end()));
  };
  const auto expected = outcome();
  on_every_target([&] { EXPECT_TRUE(outcome() == expected); });
}

TEST_P(EveryChannel, CountsRawErrorsAtTheStatedRate) {
  const Transmission link(*channel, bits);
  PlainBits at_face_value = link.values();
  if (link.seen.has_samples())
    for (std::uint8_t& value : at_face_value) value >>= 7;
  EXPECT_EQ(link.raw_errors, differences(at_face_value, bits));
  EXPECT_NEAR(link.raw_errors, channel->raw_error_rate() * bits.size(), tolerance(channel->raw_error_rate()));
}

TEST_P(EveryChannel, DecisionsBeliefsAndErrorChainAgree) {
  const Transmission link(*channel, bits);
  BitBuffer decisions;
  const PlainBits decided = unpack(channel->decide(link.seen, decisions.take(bits.size())));
  const double rate = channel->error_chain().error_rate();
  EXPECT_LE(rate, 0.5);
  EXPECT_NEAR(differences(decided, bits), rate * bits.size(), tolerance(rate));

  Buffer<std::int16_t> beliefs;
  const Llrs llrs = channel->weigh(link.seen, beliefs.take(bits.size()));
  ASSERT_EQ(llrs.values.size(), bits.size());
  ASSERT_TRUE(std::isfinite(llrs.unit) && llrs.unit >= 0);
  double expected_errors = 0;
  for (std::size_t at = 0; at < bits.size(); ++at) {
    const int value = llrs.values[at];
    ASSERT_TRUE(std::abs(value) <= Llrs::kMax && (value == 0 || (llrs.unit > 0 && (value < 0) == (decided[at] == 1))))
        << at;
    expected_errors += 1 / (1 + std::exp(std::abs(value) * llrs.unit));
  }
  EXPECT_NEAR(expected_errors, rate * bits.size(), tolerance(rate) + 1e-9) << "beliefs are not calibrated";
}

TEST_P(EveryChannel, CapacitiesAreInOrder) {
  EXPECT_GE(channel->interleaved_capacity(), 0);
  EXPECT_GE(channel->capacity(), channel->interleaved_capacity());
  EXPECT_GE(channel->capacity(), channel->uniform_capacity());
  EXPECT_LE(channel->capacity(), 1);
}

TEST_P(EveryChannel, IsTiltedOnlyWithoutMemoryAndNotAtAllByZero) {
  const auto tilted = channel->make_tilted_noise(0);
  ASSERT_EQ(tilted != nullptr, channel->error_chain().memory() == 0)
      << "--rare needs make_tilted_noise from each channel without memory, and from no other";
  if (!tilted) return;
  const PlainBits some(bits.begin(), bits.begin() + 700);
  const Transmission link(*channel, *tilted, Key(1), 0, some);
  EXPECT_EQ(link.values(), Transmission(*channel, some).values());
  std::vector<double> weights(100, 1);
  tilted->log_weights(link.sent, link.seen, 7, weights);
  EXPECT_EQ(weights, std::vector(100, 0.0));
}

TEST_P(EveryChannel, IsUselessWhenFullyTilted) {
  const auto tilted = channel->make_tilted_noise(1);
  if (!tilted) return;
  const double useless = channel->erasure_chain() ? 1 : 0.5;
  EXPECT_NEAR(Transmission(*channel, *tilted, Key(1), 0, bits).raw_errors, bits.size() * useless, tolerance(useless));
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryChannel, testing::ValuesIn(specs()));

}  // namespace
}  // namespace noisewire
