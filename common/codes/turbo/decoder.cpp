#include "common/codes/turbo/decoder.h"
#include <bit>

#include "common/bits/scan.h"

namespace noisewire::turbo {
namespace {

/// Keeps the lanes full: as one frame stops, the next takes its slot.
class RefillingDecoder final : public SoftDecoder {
 public:
  RefillingDecoder(const Layout& layout, const DecoderSettings& settings)
      : layout_(layout), iterations_(layout, settings) {}

  bool takes_frames_singly() const override { return layout_.slots() == 1; }

  void decode(Llrs received, Decoded& out) override {
    const std::size_t frames = received.values.size() / layout_.n();
    for (std::size_t next = 0; next < frames || group_.running != 0;) {
      for (std::size_t slot = std::countr_one(group_.running); slot < layout_.slots() && next < frames;
           slot = std::countr_one(group_.running)) {
        group_.admit(slot, next++);
        iterations_.load(group_, slot, received);
      }
      iterations_.iterate(group_, out);
    }
  }

 private:
  const Layout& layout_;
  Iterations iterations_;
  Group group_;
};

/// Gives each frame a slot of its own, and reads its LLRs afresh at each step.
class GroupStepper final : public SteppedDecoder {
 public:
  GroupStepper(const Layout& layout, const DecoderSettings& settings)
      : layout_(layout), iterations_(layout, settings) {}

  std::size_t preferred_blocks() const override { return layout_.slots(); }

  void start(std::size_t blocks) override {
    const std::size_t slots = layout_.slots();
    groups_.resize(divide_up(blocks, slots));
    for (Group& group : groups_) group.running = 0;
    for (std::size_t frame = 0; frame < blocks; ++frame) groups_[frame / slots].admit(frame % slots, frame);
  }

  bool step(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) override {
    bool running = false;
    for (Group& group : groups_) {
      if (group.running == 0) continue;
      for_each_one(group.running, [&](std::size_t slot) { iterations_.load(group, slot, received); });
      iterations_.iterate_in_view(group, out, extrinsic);
      running = running || group.running != 0;
    }
    return running;
  }

 private:
  const Layout& layout_;
  Iterations iterations_;
  std::vector<Group> groups_;
};

}  // namespace

std::unique_ptr<SoftDecoder> make_decoder(const Layout& layout, const DecoderSettings& settings) {
  return std::make_unique<RefillingDecoder>(layout, settings);
}

std::unique_ptr<SteppedDecoder> make_stepped_decoder(const Layout& layout, const DecoderSettings& settings) {
  return std::make_unique<GroupStepper>(layout, settings);
}

}  // namespace noisewire::turbo
