#include "common/measure/coordinator.h"

#include <gtest/gtest.h>

#include <cmath>

#include "report/summary.h"
#include "tests/link_support/simulate.h"

namespace noisewire {
namespace {

Tally with_errors(std::uint64_t errors) { return {.frames = {.trials = 100, .errors = errors}}; }

TEST(BatchPlan, BatchesLieEndToEndAndHoldAtLeastABlock) {
  for (const Shape shape : {Shape{4, 7}, Shape{6144, 18444}, Shape{4, 7, 1 << 22}}) {
    const BatchPlan plan(shape, Observations::kBits);
    for (std::uint64_t batch = 0; batch < 100; ++batch) {
      EXPECT_GE(plan.blocks_in(batch), 1);
      EXPECT_EQ(plan.first_block(batch + 1), plan.first_block(batch) + plan.blocks_in(batch));
    }
  }
}

TEST(BatchPlan, GivesLongFramesLargerBatches) {
  const auto most = [](std::size_t n) { return BatchPlan({n / 2, n}, Observations::kSamples).most_blocks(); };
  EXPECT_EQ(most(16'384), 32);
  EXPECT_EQ(most(26'112), 80);
  EXPECT_EQ(most(64'800), 64);
  EXPECT_EQ(most(1 << 20), 4);
}

TEST(Coordinator, StopsAtTheFirstBatchInOrderThatMeetsTheRule) {
  const Point point(specify_point("none", "bsc:0.1"));
  Coordinator coordinator(point, {.errors = 10}, {}, 4);
  for (std::uint64_t number = 0; number < 4; ++number) EXPECT_EQ(coordinator.try_claim()->number, number);
  EXPECT_FALSE(coordinator.try_claim()) << "the window is full";
  coordinator.deliver(3, with_errors(50));
  coordinator.deliver(1, with_errors(7));
  EXPECT_FALSE(coordinator.wait_for_end({}));
  coordinator.deliver(0, with_errors(4));
  coordinator.deliver(2, with_errors(20));
  EXPECT_EQ(coordinator.measurement().tally.frames.errors, 11);
  EXPECT_EQ(coordinator.measurement().stopped_by, StoppedBy::kErrors);
  EXPECT_FALSE(coordinator.claim());
}

TEST(Coordinator, RoundsBitsUpToAWholeBlock) {
  EXPECT_EQ(simulate("hamming:7", "bsc:0.1", 100'001).tally.bits.trials, 100'004);
  EXPECT_EQ(simulate("hamming:7+interleave:depth=10", "bsc:0.1", 1).tally.bits.trials, 40);
}

TEST(Coordinator, CountsDependOnNeitherThreadsNorResuming) {
  for (const char* channel : {"burst:ber=0.01,length=30", "awgn:ebn0=3"}) {
    PointSpec spec = specify_point("hamming:15", channel);
    spec.packet_bytes = 1500;
    const Tally unbroken = simulate(spec, {.bits = 3'000'000}).tally;
    EXPECT_EQ(simulate(spec, {.bits = 3'000'000}, 7).tally, unbroken);
    const Measurement part = simulate(spec, {.bits = 1'234'567}, 3);
    EXPECT_LT(part.checkpoint.tally.bits.trials, part.tally.bits.trials) << "a batch cut short is no checkpoint";
    EXPECT_EQ(simulate(spec, {.bits = 3'000'000}, 2, part.checkpoint).tally, unbroken);
  }
}

TEST(Point, DecodersOfOneCodeMeetTheSameNoise) {
  const Tally hard = simulate("hamming:7,decoder=hard", "awgn:3", 1'000'000).tally;
  const Tally soft = simulate("hamming:7,decoder=bayes", "awgn:3", 1'000'000).tally;
  EXPECT_EQ(hard.channel_errors, soft.channel_errors);
  EXPECT_GT(hard.bits.errors, soft.bits.errors);
}

TEST(WeightedCount, KeepsWeightsWhoseSquaresWouldUnderflow) {
  WeightedCount count;
  count.add_block(-600, 1, 2);
  count.add_block(-600 + std::log(3), 1, 1);
  count.add_block(-INFINITY, 1, 1);
  EXPECT_NEAR(count.frames * std::exp(count.log_largest + 600), 4, 1e-9);
  EXPECT_NEAR(count.bits * std::exp(count.log_largest + 600), 5, 1e-9);
  EXPECT_NEAR(count.effective_errors(), 1.6, 1e-9);
}

TEST(Link, MeetsTextbookValues) {
  struct Known {
    const char *code, *channel;
    double fer;
  };
  for (const Known known : {Known{"none", "bsc:0.1", 0.1},
                            {"repetition:2", "bsc:0.1", 0.1},
                            {"repetition:3", "bsc:0.1", 0.028},
                            {"repetition:5", "bsc:0.9", 0.00856},
                            {"hamming:7", "bsc:0.1", 0.1496944},
                            {"hamming:7", "bsc:0.01", 2.03104e-3}}) {
    const PointResult result = summarize(simulate(known.code, known.channel, 4'000'000));
    // Frames are independent, so their errors are binomial.
    EXPECT_NEAR(*result.fer.value, known.fer, 5 * std::sqrt(known.fer / result.frames)) << known.code;
    EXPECT_NEAR(*result.fer.exact, known.fer, 1e-7) << known.code;
  }
}

}  // namespace
}  // namespace noisewire
