#include "common/codes/turbo/encoder.h"

#include <algorithm>

#include "common/codes/turbo/bit_rows.h"
#include "common/codes/turbo/rows.h"

namespace noisewire::turbo {
namespace {

/// The first encoder of every lane in the low half, and the second in the high.
using LaneRegisters = Registers<std::uint64_t>;

/// What an encoder sends on its way from `state` to rest.
unsigned tail_from(unsigned state) {
  Registers<unsigned> registers;
  registers.start(state);
  unsigned tail = 0;
  for (std::size_t step = 0; step < kTailSteps; ++step) {
    const unsigned input = registers.feedback();
    tail |= (input | registers.shift(input) << 1) << (2 * step);
  }
  return tail;
}

/// Encodes 32 windows at once, a bit of each to a word.
class SlicedEncoder final : public Encoder {
 public:
  explicit SlicedEncoder(const Layout& layout)
      : layout_(layout),
        info_(layout, 1),
        sent_(layout, layout.sent_per_step),
        interleaved_(layout.windows.length),
        planes_(Layout::kPlanes * layout.windows.length),
        scratch_(layout.windows.length) {
    for (unsigned state = 0; state < kStates; ++state) {
      tails_[state] = tail_from(state);
      coasted_[state] = state;
      for (std::size_t step = 0; step < layout.windows.length % kPeriod; ++step)
        coasted_[state] = kBranches[coasted_[state]][0].to;
    }
  }

  void encode(ConstBits info, Bits coded) override {
    const std::size_t frames = info.size / layout_.k, n = layout_.n();
    for (std::size_t first = 0; first < frames; first += layout_.slots()) {
      const std::size_t count = std::min(layout_.slots(), frames - first);
      info_.read(info, first, count);
      route_bits(layout_.interleave, info_.rows(), interleaved_.data(), scratch_.data());
      const LaneRegisters ends = run(layout_.windows.count == 1 ? LaneRegisters() : find_starts());
      std::ranges::transform(layout_.sent_rows, sent_.rows(), [&](std::size_t row) { return planes_[row]; });
      sent_.transpose();
      for (std::size_t slot = 0; slot < count; ++slot) {
        const std::size_t last = layout_.lane(slot, layout_.windows.count - 1), start = (first + slot) * n;
        const unsigned tails = tails_[ends.state(last)] | tails_[ends.state(kLanes + last)] << kTailBitsEach;
        sent_.write(slot, coded, start);
        BitWriter(coded, start + n - kTailBits).put(tails, kTailBits);
      }
    }
  }

 private:
  /// Fills the planes, and returns where the encoders end.
  LaneRegisters run(LaneRegisters registers) {
    const std::size_t length = layout_.windows.length;
    for (std::size_t row = 0; row < length; ++row) {
      const LaneSet input = info_.rows()[row];
      const std::uint64_t parities = registers.shift(input | std::uint64_t{interleaved_[row]} << kLanes);
      planes_[row] = input;
      planes_[length + row] = parities;
      planes_[2 * length + row] = parities >> kLanes;
    }
    return registers;
  }

  /// The code is linear: a window ends where it would from rest, plus where its first state would coast to on zeros.
  LaneRegisters find_starts() {
    const LaneRegisters from_rest = run({});
    LaneRegisters starts;
    for (std::size_t slot = 0; slot < 2 * layout_.slots(); ++slot) {  // The second encoder's follow the first's.
      unsigned state = 0;
      for (std::size_t window = 0; window < layout_.windows.count; ++window) {
        const std::size_t lane = layout_.lane(slot, window);
        starts.start(state, lane);
        state = coasted_[state] ^ from_rest.state(lane);
      }
    }
    return starts;
  }

  const Layout& layout_;
  BitRows info_, sent_;
  std::vector<LaneSet> interleaved_, planes_;
  std::vector<Row> scratch_;
  std::array<unsigned, kStates> tails_{}, coasted_{};
};

}  // namespace

std::unique_ptr<Encoder> make_encoder(const Layout& layout) { return std::make_unique<SlicedEncoder>(layout); }

}  // namespace noisewire::turbo
