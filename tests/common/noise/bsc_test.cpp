#include <cmath>

#include "tests/common/noise/transmission.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

TEST(Bsc, CapacityMatchesKnownValues) {
  for (const auto& [spec, capacity] : {std::pair{"bsc:0", 1.0},
                                       {"bsc:0.01", 0.919207},
                                       {"bsc:0.1", 0.531004},
                                       {"bsc:0.11", 0.500084},
                                       {"bsc:0.5", 0},
                                       {"bsc:0.9", 0.531004},
                                       {"bsc:1", 1}})
    EXPECT_NEAR(make_channel(spec, {})->capacity(), capacity, 5e-7) << spec;
}

TEST(Bsc, FlipsInTenThousandBitsHaveMeanAThousandAndDeviationThirty) {
  constexpr int kRuns = 1000;
  const auto channel = make_channel("bsc:0.1", {});
  const PlainBits bits(10'000);
  double sum = 0, squares = 0;
  for (int seed = 0; seed < kRuns; ++seed) {
    const double excess = Transmission(*channel, bits, seed).raw_errors - 1000.0;
    sum += excess;
    squares += excess * excess;
  }
  EXPECT_NEAR(sum / kRuns, 0, 5 * 30 / std::sqrt(kRuns));
  EXPECT_NEAR(std::sqrt(squares / kRuns), 30, 5 * 30 / std::sqrt(2 * kRuns));
}

TEST(Bsc, FlipsBitsInPlace) {
  const auto channel = make_channel("bsc:0.2", {});
  const PlainBits bits = random_bits(100'001, 2);
  for (const std::uint64_t first_use : {0, 3, 8}) {
    BitBuffer buffer;
    const Bits both = pack(bits, buffer);
    channel->make_noise()->transmit(Key(1), first_use, both, {Observations::kBits, both.data, both.size});
    EXPECT_TRUE(unpack(both) == Transmission(*channel, *channel->make_noise(), Key(1), first_use, bits).values());
  }
}

TEST(Bsc, BeliefsAreTypicalInSizeAndTurnOverAboveOneHalf) {
  for (const auto& [flip, for_zero] : {std::pair{0.1, Llrs::kTypical}, {0.5, 0}, {0.9, -Llrs::kTypical}}) {
    BitBuffer seen;
    Buffer<std::int16_t> scratch;
    const Llrs llrs = make_channel(fmt::format("bsc:{}", flip), {})
                          ->weigh({Observations::kBits, pack(bits_of("01"), seen).data, 2}, scratch.take(2));
    EXPECT_EQ(llrs.values[0], for_zero);
    EXPECT_EQ(llrs.values[1], -for_zero);
    EXPECT_NEAR(llrs.values[0] * llrs.unit, std::log((1 - flip) / flip), 1e-12);
  }
}

TEST(Bsc, RefusesAMissingOrImpossibleChance) {
  EXPECT_THAT([] { make_channel("bsc", {}); }, IsRefusedNaming("needs a value for p"));
  EXPECT_THAT([] { make_channel("bsc:1.5", {}); }, IsRefusedNaming("0 to 1"));
}

}  // namespace
}  // namespace noisewire
