#pragma once

#include <array>

#include "common/codes/turbo/constituent.h"
#include "common/codes/turbo/permutation.h"

namespace noisewire::turbo {

// Encoder and decoder work on rows of 32 lanes. A lane holds one window of one frame, and a row one offset within the
// windows. A long frame fills all the lanes; shorter ones lie side by side, each in a slot of adjacent lanes.

inline constexpr std::size_t kLanes = kMaxWindows;

struct alignas(64) Row : std::array<std::int16_t, kLanes> {};
/// A bit for each lane.
using LaneSet = std::uint32_t;

/// A rearrangement of a row that keeps every aligned run of 2^i lanes together, so that vectors of any width can do it.
struct alignas(64) Shuffle {
  std::array<std::int32_t, kLanes / 2> pairs;  ///< Where each pair of lanes comes from.
  std::array<std::uint8_t, 2 * kLanes> bytes;  ///< Where each byte then comes from, within its 16.
  std::array<std::uint8_t, kLanes> to;         ///< Where each lane ends up.
};

/// Takes rows from one encoder's order to the other's.
struct Route {
  struct Move {
    std::uint32_t row, shuffle;
  };
  std::vector<Move> moves;  ///< One for each row.
  std::vector<Shuffle> shuffles;
  std::vector<Swap> swaps;  ///< Done last; each element is row * kLanes + lane.
};

constexpr std::size_t channel_bits(std::size_t k, std::size_t sent_per_step) { return k * sent_per_step + kTailBits; }

/// Where the bits of a frame lie in rows.
struct Layout {
  /// The code's bits fill three planes of `windows.length` rows: systematic, first parity and second parity.
  static constexpr std::size_t kPlanes = 3;

  Layout(std::size_t info_bits, std::size_t bits_per_step);

  std::size_t n() const { return channel_bits(k, sent_per_step); }
  std::size_t slots() const { return kLanes / windows.count; }
  std::size_t lane(std::size_t slot, std::size_t window) const { return slot * windows.count + lane_in_slot[window]; }
  LaneSet lanes_of(std::size_t slot) const { return ~LaneSet{0} >> (kLanes - windows.count) << (slot * windows.count); }

  std::size_t k;
  std::size_t sent_per_step;  ///< 3, or 2 where the parities take turns.
  Windows windows;
  /// A window's number with its bits reversed. In that order, any polynomial in the number is a `Shuffle`.
  std::array<std::uint8_t, kMaxWindows> lane_in_slot{};
  /// The row, among the planes, of each bit that a window sends.
  std::vector<std::uint32_t> sent_rows;
  Route interleave, deinterleave;
  Shuffle to_next_window{}, to_previous_window{};
  Row first_windows{}, last_windows{};  ///< -1 in those lanes, and 0 in the rest.
};

}  // namespace noisewire::turbo
