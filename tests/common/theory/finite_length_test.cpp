#include "common/theory/finite_length.h"

#include <gtest/gtest.h>

#include <cmath>

#include "common/math/distributions.h"
#include "common/noise/catalogue.h"
#include "common/theory/dispersion.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

FiniteLength on(std::string_view spec, std::uint64_t length, double fer) {
  return finite_length(*make_channel(spec, std::nullopt), length, fer);
}

void expect_in_order(const FiniteLength& bits, double length) {
  EXPECT_GE(*bits.achievable_bits, 0);
  EXPECT_GE(*bits.normal_bits, 0);
  EXPECT_LE(*bits.achievable_bits, *bits.converse_bits);
  EXPECT_LE(*bits.normal_bits, *bits.converse_bits);
  EXPECT_LE(*bits.converse_bits, length);
}

TEST(FiniteLength, MatchesPublishedValuesOnTheBsc) {
  for (const double flip : {0.11, 0.89}) {
    const FiniteLength bits = bsc_finite_length(flip, 500, 1e-3);
    EXPECT_NEAR(*bits.converse_bits, 193.3, 0.05);
    EXPECT_NEAR(*bits.normal_bits, 189.3, 0.05);
    EXPECT_NEAR(*bits.achievable_bits, 190.96, 0.005);
  }
}

TEST(FiniteLength, MatchesPublishedValuesOnTheBec) {
  const FiniteLength bits = bec_finite_length(0.5, 500, 1e-3);
  EXPECT_NEAR(*bits.converse_bits, 216.7, 0.05);
  EXPECT_NEAR(*bits.normal_bits, 250 - std::sqrt(125.0) * 3.090232306, 1e-7);  // Published as 215.4.
  EXPECT_EQ(std::floor(*bits.achievable_bits), 214);
}

TEST(FiniteLength, PerfectCodesMeetTheConverse) {
  EXPECT_NEAR(*bsc_finite_length(0.1, 7, 0.1496944).converse_bits, 4, 1e-9);             // Hamming
  EXPECT_NEAR(*bsc_finite_length(0.1, 5, 0.00856).converse_bits, 1, 1e-9);               // Repetition
  EXPECT_NEAR(*bec_finite_length(0.5, 900, std::pow(0.5, 901)).converse_bits, 1, 1e-9);  // Repetition
}

TEST(FiniteLength, CleanChannelsCarryEveryBitAndUselessOnesOnlyLuck) {
  for (const FiniteLength& bits :
       {bsc_finite_length(0, 100, 1e-300), bsc_finite_length(1, 100, 0.1), bec_finite_length(0, 100, 1e-300)}) {
    EXPECT_DOUBLE_EQ(*bits.achievable_bits, 100);
    EXPECT_DOUBLE_EQ(*bits.normal_bits, 100);
  }
  EXPECT_NEAR(*bsc_finite_length(0.5, 100'000, 0.75).converse_bits, 2, 1e-8);
  EXPECT_NEAR(*bec_finite_length(1, 100'000, 0.75).converse_bits, 2, 1e-8);
  EXPECT_EQ(*bsc_finite_length(0.5, 100'000, 0.1).achievable_bits, 0);
}

TEST(FiniteLength, BoundsCloseOnTheEstimateAtTheLongestLength) {
  for (const double fer : {1e-3, 0.5, 0.999})
    for (const auto bounds : {bsc_finite_length, bec_finite_length}) {
      // What the estimate leaves out does not grow with the length.
      const FiniteLength bits = bounds(0.11, kMaxBoundLength, fer);
      EXPECT_NEAR(*bits.converse_bits, *bits.normal_bits, 5);
      EXPECT_NEAR(*bits.achievable_bits, *bits.normal_bits, 5);
    }
}

TEST(FiniteLength, StaysInOrderAndGrowsWithTheErrorRate) {
  for (const auto bounds : {bsc_finite_length, bec_finite_length})
    for (const double p : {0.0, 1e-300, 1e-9, 0.11, 0.5, 0.7, 1 - 1e-12, 1.0})
      for (const std::uint64_t length : {1, 2, 3, 64, 5000, 100'000}) {
        FiniteLength last = {0, 0, 0};
        for (const double fer : {1e-300, 1e-9, 0.5, 0.51, 1 - 1e-16}) {
          SCOPED_TRACE(testing::Message() << p << " " << length << " " << fer);
          const FiniteLength bits = bounds(p, length, fer);
          expect_in_order(bits, length);
          EXPECT_GE(*bits.converse_bits, *last.converse_bits - 1e-8);
          EXPECT_GE(*bits.achievable_bits, *last.achievable_bits - 1e-8);
          last = bits;
        }
      }
}

TEST(FiniteLength, RefusesTargetsOutOfRange) {
  for (const std::uint64_t length : {std::uint64_t{0}, kMaxBoundLength + 1})
    EXPECT_THAT([&] { bsc_finite_length(0.1, length, 0.1); }, IsRefusedNaming("from 1 to 10000000"));
  for (const double fer : {0.0, 1e-301, 1.0, std::nan("")})
    EXPECT_THAT([&] { bec_finite_length(0.1, 10, fer); }, IsRefusedNaming("from 1e-300 to below 1"));
}

TEST(FiniteLengthOfChannel, IsThatOfTheBscWhereNothingIsRemembered) {
  for (const char* spec : {"bsc:0.11", "bsc:0.89", "gilbert:p=0.01,r=0.1,good=0.11,bad=0.11"})
    EXPECT_NEAR(*on(spec, 500, 1e-3).converse_bits, 193.3, 0.05) << spec;
}

TEST(FiniteLengthOfChannel, IsAnEstimateAloneOnAwgnAndBursts) {
  const auto estimate = [](double capacity, double dispersion) {
    return 4096 * capacity - 64 * std::sqrt(dispersion) * gaussian_tail_inverse(1e-3) + 6;
  };
  const FiniteLength awgn = on("awgn:esn0=0", 4096, 1e-3);
  EXPECT_NEAR(*awgn.normal_bits, estimate(0.721452, bpsk_dispersion(std::sqrt(0.5))), 0.01);
  const FiniteLength bursts = on("gilbert:p=0.1,r=0.1,good=0,bad=0.5", 4096, 1e-3);
  EXPECT_NEAR(*bursts.normal_bits, estimate(0.280225, *gilbert_dispersion({0.1, 0.1, 0, 0.5})), 0.01);
  EXPECT_FALSE(awgn.converse_bits || awgn.achievable_bits || bursts.converse_bits || bursts.achievable_bits);
}

TEST(FiniteLengthOfChannel, AnEstimateAloneStaysPossible) {
  EXPECT_EQ(*on("awgn:esn0=30", 100, 1e-3).normal_bits, 100);
  EXPECT_EQ(*on("awgn:esn0=0", 10, 1e-300).normal_bits, 0);
  EXPECT_LT(*on("awgn:esn0=-30", 16, 1e-3).normal_bits, 0.1);
}

}  // namespace
}  // namespace noisewire
