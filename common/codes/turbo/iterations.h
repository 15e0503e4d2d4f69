#pragma once

#include "common/codes/code.h"
#include "common/codes/turbo/bit_rows.h"
#include "common/codes/turbo/trellis.h"

namespace noisewire::turbo {

struct DecoderSettings {
  std::size_t iterations = 1;  ///< At most.
  bool stops_early = true;
  bool log_map = false;
};

/// All that the frames which share the lanes carry from one iteration to the next.
struct Group {
  struct Slot {
    std::size_t frame = 0;       ///< Its place in the caller's buffers.
    std::size_t iterations = 0;  ///< Finished so far.
  };

  std::array<Slot, kLanes> slots{};
  std::uint32_t running = 0;  ///< A bit for each slot.
  std::vector<Row> memory;    ///< The first decoder's prior, then both decoders' edges.

  void admit(std::size_t slot, std::size_t frame) {
    slots[slot] = {.frame = frame};
    running |= 1U << slot;
  }
};

/// Runs iterations on groups of frames, and owns the space that this takes.
class Iterations {
 public:
  Iterations(const Layout& layout, const DecoderSettings& settings);

  /// Takes in the channel's LLRs for a slot. They stay until the slot is loaded again.
  void load(const Group& group, std::size_t slot, Llrs received);
  /// One iteration of each running frame. Those that stop write their answers, and cease to run.
  void iterate(Group& group, Decoded& out) { run(group, out, false, {}); }
  /// The same, but every running frame writes its best guess, and its extrinsic LLRs if there is room for them.
  void iterate_in_view(Group& group, Decoded& out, std::span<std::int16_t> extrinsic) {
    run(group, out, true, extrinsic);
  }

 private:
  void run(Group& group, Decoded& out, bool in_view, std::span<std::int16_t> extrinsic);
  void forget_old_frames(Group& group);
  LaneSet run_half(Group& group, std::size_t half, bool wants_parity);
  void write_guesses(const Group& group, std::uint32_t slots, Bits info);
  void write_extrinsic(const Group& group, std::span<std::int16_t> extrinsic);
  template <typename Llr>
  std::span<Llr* const> find_windows(Llr* frame, std::array<Llr*, kMaxWindows>& starts);

  const Layout& layout_;
  DecoderSettings settings_;
  Segments segments_;
  std::vector<std::int16_t> scales_;  ///< For each half of each iteration.
  double unit_ = 0;
  std::vector<Row> channel_, extrinsic_;  ///< In planes.
  std::array<Row, kTailBits> tails_{};
  std::vector<Row> second_prior_, scratch_;
  std::vector<std::int16_t> padded_window_;
  BitRows guesses_;
};

}  // namespace noisewire::turbo
