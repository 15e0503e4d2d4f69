#include "receiver/scorer.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "common/bits/bit_ops.h"
#include "tests/support/plain_bits.h"

namespace noisewire {
namespace {

bool any(const PlainBits& bits, std::size_t first, std::size_t end) {
  return std::count(bits.data() + first, bits.data() + end, 1) > 0;
}

/// Scores three batches with made-up errors and flags, and counts the same one bit at a time.
void check_against_plain_counts(const std::string& code, double error_rate, std::size_t packet_bytes) {
  SCOPED_TRACE(code + ", packets of " + std::to_string(packet_bytes));
  PointSpec spec = specify_point(code, "bsc:0.1");
  spec.packet_bytes = packet_bytes;
  const Point point(spec);
  const std::size_t k = spec.shape.k, frames = point.plan.blocks_in(0), packet = 8 * packet_bytes;

  Scorer scorer(point);
  Tally tally;
  PlainBits wrong, flags;
  for (std::uint64_t number = 0; number < 3; ++number) {
    const PlainBits errors = random_bits(frames * k, number, error_rate),
                    flagged = random_bits(frames, number + 9, 0.01);
    BitBuffer info, other;
    const Bits decoded = info.take(errors.size());
    point.draw_data(number, decoded);
    xor_bits(decoded, pack(errors, other), decoded);
    tally.add(scorer.score({.id = {number, frames}}, {decoded, pack(flagged, other)}));
    wrong.insert(wrong.end(), errors.begin(), errors.end());
    flags.insert(flags.end(), flagged.begin(), flagged.end());
  }

  Tally plain;
  for (std::size_t frame = 0; frame < flags.size(); ++frame) {
    const bool bad = any(wrong, frame * k, frame * k + k);
    plain.frames.errors += bad ? 1 : 0;
    plain.frames_undetected += bad && flags[frame] == 0 ? 1 : 0;
  }
  for (std::size_t at = 0; at + packet <= wrong.size(); at += packet) {
    const bool bad = any(wrong, at, at + packet);
    plain.packets.lost.add_group(1, bad ? 1 : 0);
    plain.packets.undetected += bad && !any(flags, at / k, divide_up(at + packet, k)) ? 1 : 0;
  }
  EXPECT_EQ(tally.bits.trials, wrong.size());
  EXPECT_EQ(tally.bits.errors, std::ranges::count(wrong, 1));
  EXPECT_EQ(tally.frames.errors, plain.frames.errors);
  EXPECT_EQ(tally.frames_flagged, std::ranges::count(flags, 1));
  EXPECT_EQ(tally.frames_undetected, plain.frames_undetected);
  EXPECT_EQ(tally.packets.lost.trials, plain.packets.lost.trials);
  EXPECT_EQ(tally.packets.lost.errors, plain.packets.lost.errors);
  EXPECT_EQ(tally.packets.undetected, plain.packets.undetected);
}

TEST(Scorer, CountsAsAPlainLoopDoes) {
  for (const int k : {1, 2, 4, 7, 8, 11, 56, 57, 64, 120, 1000})
    for (const double error_rate : {0.0, 0.0003, 0.02, 0.5})
      for (const std::size_t packet_bytes : {1, 13, 256, 2500})
        check_against_plain_counts("parity:" + std::to_string(k), error_rate, packet_bytes);
}

}  // namespace
}  // namespace noisewire
