#include <gtest/gtest.h>

#include <cmath>

#include "tests/common/noise/transmission.h"

namespace noisewire {
namespace {

/// Weighs tilted frames to estimate the chance that most of a frame's belief points the wrong way.
void expect_majority_fails(const char* spec, double tilt, std::size_t frame_bits, double exact) {
  constexpr std::size_t kFrames = 30'000;
  const auto channel = make_channel(spec, {});
  const auto noise = channel->make_tilted_noise(tilt);
  const PlainBits bits = random_bits(kFrames * frame_bits, 6);
  const Transmission link(*channel, *noise, Key(6), 0, bits);
  std::vector<double> log_weights(kFrames);
  noise->log_weights(link.sent, link.seen, frame_bits, log_weights);
  Buffer<std::int16_t> scratch;
  const Llrs llrs = channel->weigh(link.seen, scratch.take(bits.size()));

  double sum = 0, squares = 0;
  for (std::size_t frame = 0; frame < kFrames; ++frame) {
    int support = 0;
    for (std::size_t at = frame * frame_bits; at < (frame + 1) * frame_bits; ++at)
      support += bits[at] == 0 ? llrs.values[at] : -llrs.values[at];
    const double share = support < 0 ? std::exp(log_weights[frame]) / exact : 0;
    sum += share;
    squares += share * share;
  }
  const double tolerance = 5 * std::sqrt(squares) / kFrames;
  EXPECT_LT(tolerance, 0.2) << spec;
  EXPECT_NEAR(sum / kFrames, 1, tolerance) << spec;
}

TEST(TiltedNoise, ReachesRareErrorsOnTheBsc) {
  expect_majority_fails("bsc:0.1", 1, 61, 1.100e-15);
  expect_majority_fails("bsc:0.9", 0.9, 63, 3.900e-16);
  expect_majority_fails("bsc:1e-12", 0.95, 3, 3e-24);
}

TEST(TiltedNoise, ReachesRareErrorsOnAwgn) {
  expect_majority_fails("awgn:esn0=20", 1, 1, std::erfc(10) / 2);
  expect_majority_fails("awgn:esn0=0", 0.9, 15, std::erfc(std::sqrt(15)) / 2);
}

TEST(TiltedNoise, GivesNoWeightToFlipsThatCannotHappen) {
  const auto channel = make_channel("bsc:0", {});
  const auto noise = channel->make_tilted_noise(1);
  const Transmission link(*channel, *noise, Key(1), 0, PlainBits(100));
  std::vector<double> log_weights(100);
  noise->log_weights(link.sent, link.seen, 1, log_weights);
  for (std::size_t at = 0; at < log_weights.size(); ++at)
    EXPECT_DOUBLE_EQ(std::exp(log_weights[at]), link.seen.bits()[at] ? 0 : 2);
}

}  // namespace
}  // namespace noisewire
