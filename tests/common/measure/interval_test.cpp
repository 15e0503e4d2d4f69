#include "common/measure/interval.h"

#include <gtest/gtest.h>

#include <cmath>

#include "report/summary.h"
#include "tests/link_support/simulate.h"

namespace noisewire {
namespace {

TEST(Interval, IndependentTrialsGetClopperAndPearsons) {
  const Interval hundred = error_interval({.trials = 1'000'000, .errors = 100}, {.independent = true}, 0.05);
  EXPECT_NEAR(hundred.low, 8.14e-5, 0.005e-5);
  EXPECT_NEAR(hundred.high, 1.216e-4, 0.0005e-4);
  const Interval none = error_interval({.trials = 1000}, {.independent = true}, 0.05);
  EXPECT_EQ(none.low, 0);
  EXPECT_NEAR(none.high, 1 - std::pow(0.025, 1e-3), 1e-12);
  const Interval all = error_interval({.trials = 1000, .errors = 1000}, {.independent = true}, 0.05);
  EXPECT_NEAR(all.low, std::pow(0.025, 1e-3), 1e-12);
  EXPECT_EQ(all.high, 1);
}

struct Case {
  const char* name;
  const char* code;
  const char* channel;
  StopRule rule;
  /// Whether it sees enough clumps for its interval to be held to the narrowest possible.
  bool ample = true;
  std::uint64_t packet_bytes = 0;
};

void PrintTo(const Case& it, std::ostream* out) { *out << it.name; }

class Coverage : public testing::TestWithParam<Case> {
 protected:
  static constexpr int kSeeds = 400;

  static void expect_covering(const std::vector<Estimate>& estimates, double truth, const char* what) {
    double covered = 0, width = 0, squares = 0;
    for (const Estimate& estimate : estimates) {
      covered += *estimate.low <= truth && truth <= *estimate.high ? 1 : 0;
      width += (*estimate.high - *estimate.low) / kSeeds;
      squares += std::pow(*estimate.value - truth, 2) / kSeeds;
    }
    // The count covered is binomial: 380, with a standard deviation of 4.4. This allows three of those.
    EXPECT_GE(covered, 367) << what;
    // The narrowest 95% interval is 3.92 standard deviations, which 400 seeds give to within 3.5%.
    EXPECT_TRUE(!GetParam().ample || width < 1.25 * 3.92 * std::sqrt(squares))
        << what << ": " << width / std::sqrt(squares);
  }
};

TEST_P(Coverage, IntervalsHoldTheExactValue95TimesIn100) {
  PointSpec spec = specify_point(GetParam().code, GetParam().channel);
  spec.packet_bytes = GetParam().packet_bytes;
  std::vector<Estimate> bers, fers, losses;
  for (spec.seed = 0; spec.seed < kSeeds; ++spec.seed) {
    const PointResult result = summarize(simulate(spec, GetParam().rule));
    EXPECT_EQ(result.problem, std::nullopt) << "seed " << spec.seed;
    bers.push_back(result.ber);
    fers.push_back(result.fer);
    if (result.packet_loss) losses.push_back(*result.packet_loss);
  }
  expect_covering(bers, bers[0].exact.value(), "BER");
  expect_covering(fers, fers[0].exact.value(), "FER");
  if (!losses.empty()) expect_covering(losses, losses[0].exact.value(), "packet loss");
}

INSTANTIATE_TEST_SUITE_P(
    Runs, Coverage,
    testing::Values(
        Case{"independent", "none", "bsc:0.01", {.bits = 20'000}},
        Case{"clumps_in_frames", "hamming:127", "bsc:0.004", {.bits = 500'000}},
        Case{"long_frames", "hamming:4095", "bsc:0.0002", {.bits = 2'000'000}},
        Case{"few_errors", "hamming:15", "bsc:0.001", {.bits = 300'000}, false},
        Case{"stopped_on_errors", "hamming:7", "bsc:0.002", {.errors = 100}},
        Case{"stopped_on_few_errors", "hamming:7", "bsc:0.0005", {.errors = 3}, false},
        Case{"bursts", "none", "burst:ber=0.01,length=200", {.bits = 2'000'000}},
        Case{"coded_bursts", "hamming:7", "gilbert:p=0.01,r=0.1,good=0.001,bad=0.3", {.bits = 100'000}},
        Case{"interleaved", "hamming:7+interleave:depth=64", "burst:ber=0.01,length=20", {.bits = 1'000'000}},
        Case{"bursts_stopped_on_errors", "none", "burst:ber=0.001,length=100", {.errors = 200}, false},
        Case{"stopped_in_the_first_burst", "none", "burst:ber=0.1,length=1000", {.errors = 200}, false},
        Case{"stopped_in_a_long_state", "hamming:7", "gilbert:p=1e-4,r=1e-4,good=0,bad=0.5", {.errors = 200}, false},
        Case{"stopped_after_a_few_bursts", "none", "burst:ber=0.05,length=500", {.errors = 200}, false},
        Case{"twenty_bursts", "none", "burst:ber=0.01,length=200", {.bits = 200'000}, false},
        Case{"a_handful_of_bursts", "repetition:3", "burst:ber=0.01,length=2000", {.bits = 100'000}, false},
        Case{"bursts_mostly_missed", "none", "gilbert:p=1e-7,r=1e-5,good=0.001,bad=0.4", {.bits = 300'000}, false},
        Case{"longer_than_batches", "none", "gilbert:p=1e-8,r=1e-7,good=0.01,bad=0.3", {.bits = 1'000'000}, false},
        Case{"soft", "repetition:3", "awgn:ebn0=4", {.bits = 30'000}},
        Case{"packets", "hamming:7", "bsc:0.01", {.bits = 1'000'000}, true, 256}),
    [](const auto& it) { return it.param.name; });

}  // namespace
}  // namespace noisewire
