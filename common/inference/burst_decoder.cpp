#include "common/inference/burst_decoder.h"

#include "common/bits/bit_ops.h"

namespace noisewire {
namespace {

/// Enough to fill the tracker's stretches. Larger groups would wait longer for their slowest frame.
constexpr std::size_t kLeastGroupUses = 1 << 14;

/// A code's beliefs about neighbouring uses rest partly on the same evidence. Taken at face value, they let a wrong
/// guess at a burst confirm itself, and some codes then do worse than if they ignored the bursts.
constexpr double kTrust = 1.0 / 3;

}  // namespace

bool hides_bursts(const ChannelModel& channel) {
  return channel.output() == Observations::kBits && !channel.error_chain().memoryless();
}

BurstDecoder::BurstDecoder(std::unique_ptr<SteppedDecoder> decoder, const Shape& shape)
    : decoder_(std::move(decoder)), shape_(shape) {}

void BurstDecoder::decode(const ChannelModel& channel, Observations seen, Decoded& out) {
  const ErrorChain chain = channel.error_chain();
  const ConstBits arrived = channel.decide(seen, decisions_.take(seen.uses));
  const std::size_t uses = shape_.block_channel_bits(), blocks = arrived.size / uses;
  const std::size_t preferred = decoder_->preferred_blocks();
  const std::size_t together = divide_up(kLeastGroupUses, preferred * uses) * preferred;
  for (std::size_t first = 0; first < blocks; first += together) {
    const Bits group = arrived_.take(std::min(together, blocks - first) * uses);
    copy_bits(arrived, first * uses, group.size, group, 0);
    const Decoded decoded = exchange(chain, group, &SteppedDecoder::advance);
    copy_bits(decoded.info, 0, decoded.info.size, out.info, first * shape_.block_info_bits());
    copy_bits(decoded.flags, 0, decoded.flags.size, out.flags, first * shape_.block_frames);
    out.iterations += decoded.iterations;
  }
}

void BurstDecoder::forget(std::size_t block) {
  std::ranges::fill(tracker_.beliefs().subspan(block * shape_.block_channel_bits(), shape_.block_channel_bits()), 0);
}

Decoded BurstDecoder::exchange(const ErrorChain& chain, ConstBits arrived, Turn turn) {
  const std::size_t blocks = arrived.size / shape_.block_channel_bits();
  Decoded out{info_.take(blocks * shape_.block_info_bits()), flags_.take(blocks * shape_.block_frames)};
  std::ranges::fill(out.flags.bytes(), 0);
  decoder_->start(blocks);
  Llrs llrs = tracker_.start(chain, arrived);
  while (std::invoke(turn, decoder_, llrs, out, tracker_.beliefs())) llrs = tracker_.weigh(chain, kTrust);
  return out;
}

}  // namespace noisewire
