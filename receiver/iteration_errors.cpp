#include "receiver/iteration_errors.h"

#include <algorithm>

#include "common/bits/bit_ops.h"
#include "common/inference/burst_decoder.h"

namespace noisewire {
namespace {

/// Passes each step on to a decoder, and counts the wrong bits after it. Blocks must be started in order.
class Watcher final : public SteppedDecoder {
 public:
  Watcher(std::unique_ptr<SteppedDecoder> decoder, std::size_t block_bits, ConstBits truth, Detail& total)
      : decoder_(std::move(decoder)), block_bits_(block_bits), truth_(truth), total_(total) {}

  std::size_t preferred_blocks() const override { return decoder_->preferred_blocks(); }

  void start(std::size_t blocks) override {
    part_ = {.stepped_bits = blocks * block_bits_};
    copy_bits(truth_, started_bits_, part_.stepped_bits, sent_.take(part_.stepped_bits), 0);
    started_bits_ += part_.stepped_bits;
    decoder_->start(blocks);
  }

  bool step(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) override {
    const bool more = decoder_->step(received, out, extrinsic);
    part_.errors_after.push_back(xor_bits(sent_.take(out.info.size), out.info, wrong_.take(out.info.size)));
    if (more && part_.errors_after.size() < Detail::kMostIterations) return true;
    total_.add(part_);
    return false;
  }

 private:
  std::unique_ptr<SteppedDecoder> decoder_;
  std::size_t block_bits_, started_bits_ = 0;
  ConstBits truth_;
  Detail& total_;
  Detail part_;
  BitBuffer sent_, wrong_;
};

void step_through(SteppedDecoder& decoder, const Shape& shape, const ChannelModel& model, Observations seen,
                  const Decoded& out) {
  const std::size_t uses = shape.block_channel_bits(), blocks = seen.uses / uses;
  const std::size_t together = 8 * divide_up(decoder.preferred_blocks(), 8);  // So that slices start on a byte.
  Buffer<std::int16_t> scratch;
  for (std::size_t first = 0; first < blocks; first += together) {
    const std::size_t count = std::min(together, blocks - first);
    const Llrs llrs = model.weigh(seen.slice(first * uses, count * uses), scratch.take(count * uses));
    Decoded part{out.info.slice(0, count * shape.block_info_bits()), out.flags.slice(0, count * shape.block_frames)};
    std::ranges::fill(part.flags.bytes(), 0);
    decoder.start(count);
    for (bool more = true; more;) more = decoder.step(llrs, part, {});
  }
}

}  // namespace

Detail errors_by_iteration(const Code& code, const ChannelModel& model, Observations seen, ConstBits truth) {
  std::unique_ptr<SteppedDecoder> decoder = code.make_stepped_decoder();
  if (!decoder) return {};
  const Shape shape = code.shape();
  Detail detail;
  auto watcher = std::make_unique<Watcher>(std::move(decoder), shape.block_info_bits(), truth, detail);
  BitBuffer guesses, flags;
  Decoded out{guesses.take(truth.size), flags.take(truth.size / shape.k)};
  if (hides_bursts(model)) {
    BurstDecoder(std::move(watcher), shape).decode(model, seen, out);
  } else {
    step_through(*watcher, shape, model, seen, out);
  }
  return detail;
}

}  // namespace noisewire
