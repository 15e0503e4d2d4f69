#pragma once

#include <cstdint>
#include <vector>

#include "common/inference/learned.h"

namespace noisewire {

/// Errors among trials (bits, frames or packets). Errors come in clumps, so it also keeps sums over groups of trials
/// that are long enough to be independent; intervals rest on those.
struct ErrorCount {
  std::uint64_t trials = 0, errors = 0;
  std::uint64_t groups = 0, groups_hit = 0;
  double errors_squared = 0, errors_by_size = 0, sizes_squared = 0;

  void add_group(std::uint64_t size, std::uint64_t errors_in_it);
  void add(const ErrorCount& other);
  double rate() const { return trials == 0 ? 0 : static_cast<double>(errors) / static_cast<double>(trials); }

  bool operator==(const ErrorCount&) const = default;
};

/// The part of a packet that lies in one batch.
struct PacketPart {
  bool wrong = false, flagged = false;

  bool operator==(const PacketPart&) const = default;
};

/// Packets lie end to end in the information bits, so they straddle batches.
struct PacketCount {
  ErrorCount lost;
  std::uint64_t undetected = 0;
  bool ends_earlier = false;  ///< Whether a packet that began before this batch ends in it.
  PacketPart head;            ///< This batch's part of that packet.
  PacketPart tail;            ///< The part so far of a packet that has not ended.

  /// `next` must follow at once.
  void add(const PacketCount& next);

  bool operator==(const PacketCount&) const = default;
};

/// Errors weighted for importance sampling. Sums are in units of the largest weight, since their squares would
/// otherwise underflow.
struct WeightedCount {
  double log_largest = 0;
  double frames = 0, frames_squared = 0, bits = 0, bits_squared = 0;

  void add_block(double log_weight, std::uint64_t frame_errors, std::uint64_t bit_errors);
  void add(const WeightedCount& other);
  /// The count of unweighted errors that would give the same relative precision.
  double effective_errors() const { return frames == 0 ? 0 : frames * frames / frames_squared; }

  bool operator==(const WeightedCount&) const = default;
};

/// A closer look at a point's first batches, for its page.
struct Detail {
  static constexpr std::uint64_t kChannelUses = 1 << 21;  ///< Batches that start within this many are looked at.
  static constexpr std::size_t kStretchBits = 256, kMostIterations = 200;

  std::vector<std::uint64_t> stretches;  ///< How many stretches of the channel had 0, 1, 2, ... flips.
  std::uint64_t stepped_bits = 0;
  std::vector<std::uint64_t> errors_after;  ///< Among `stepped_bits`, after each iteration.

  void add(const Detail& other);

  bool operator==(const Detail&) const = default;
};

/// All that is counted in a batch, or in a run of batches.
struct Tally {
  ErrorCount bits, frames;
  std::uint64_t frames_flagged = 0, frames_undetected = 0;
  std::uint64_t channel_bits = 0, channel_errors = 0;
  std::uint64_t iterations = 0;
  std::uint64_t bytes_wrong = 0;
  PacketCount packets;
  WeightedCount weighted;
  Detail detail;
  Learned learned;

  /// Batches must be added in order: packets straddle them, and sums of doubles round.
  void add(const Tally& next);

  bool operator==(const Tally&) const = default;
};

}  // namespace noisewire
