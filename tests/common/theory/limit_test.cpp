#include "common/theory/limit.h"

#include <gtest/gtest.h>

#include "common/theory/shannon.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

TEST(Limit, MatchesTheBpskLimitsFromAnyStart) {
  for (const char* spec : {"awgn:ebn0=0", "awgn:ebn0=-10", "awgn:ebn0=25"})
    for (const auto& [rate, ebn0] :
         {std::pair{0.25, -0.794}, {1.0 / 3, -0.495}, {0.5, 0.187}, {2.0 / 3, 1.059}, {0.75, 1.626}})
      EXPECT_NEAR(limit_of(spec, "ebn0", rate).value(), ebn0, 5e-4) << spec;
  EXPECT_NEAR(limit_of("awgn:esn0=3", "esn0", 0.5).value(), 0.187 - 3.0103, 5e-4);
}

TEST(Limit, IsTheNearerOfTwo) {
  for (const double p : {1e-9, 0.11, 0.4999}) {
    const double rate = 1 - binary_entropy(p);
    for (const char* spec : {"bsc:0", "bsc:1e-12", "bsc:0.3", "bsc:0.49999"})
      EXPECT_NEAR(limit_of(spec, "p", rate).value() / p, 1, 1e-8) << spec;
    for (const char* spec : {"bsc:0.51", "bsc:1"}) EXPECT_NEAR(limit_of(spec, "p", rate).value(), 1 - p, 1e-9) << spec;
  }
}

TEST(Limit, HoldsTheOtherKeys) {
  // The capacity at p = 0.1, r = 0.1, good = 0, bad = 0.5.
  EXPECT_NEAR(limit_of("gilbert:p=0.01,r=0.1,good=0,bad=0.5", "p", 0.280225).value(), 0.1, 1e-6);
  EXPECT_NEAR(limit_of("burst:ber=0.01,length=10", "ber", 0.280225).value(), 0.25, 1e-6);
  EXPECT_NEAR(limit_of("burst:ber=0.25,length=500", "length", 0.280225).value(), 10, 1e-4);
}

TEST(Limit, IsNothingWhereCapacityNeverMeetsTheRate) {
  EXPECT_EQ(limit_of("gilbert:p=0.01,r=0.1,good=0.001,bad=0.01", "p", 0.5), std::nullopt);
  EXPECT_EQ(limit_of("awgn:ebn0=1", "ebn0", 1), std::nullopt);
}

TEST(Limit, RefusesAKeyThatTheSpecLacks) {
  EXPECT_THAT([] { limit_of("bsc:0.1", "q", 0.5); }, IsRefusedNaming("no key 'q'"));
  EXPECT_THAT([] { limit_of("awgn:esn0=1", "ebn0", 0.5); }, IsRefusedNaming("ebn0"));
}

TEST(NoiseKey, IsTheFirstGiven) {
  EXPECT_EQ(noise_key("bsc:0.1"), "p");
  EXPECT_EQ(noise_key("awgn:1"), "ebn0");
  EXPECT_EQ(noise_key("awgn:esn0=1"), "esn0");
  EXPECT_EQ(noise_key("burst:length=20,ber=0.01"), "ber");
}

}  // namespace
}  // namespace noisewire
