#include "cli/pipes/checked_decoder.h"

#include "common/bits/bit_ops.h"

namespace noisewire {

CheckedDecoder::CheckedDecoder(const Point& point, const Code& code, Repairs& repairs)
    : channel_(*point.channel),
      shape_(code.shape()),
      repairs_(repairs),
      decoder_(point, code),
      encoder_(code.make_encoder()),
      by_channel_bits_(shape_.block_channel_bits()),
      by_frames_(shape_.block_frames) {}

Bits CheckedDecoder::decode(Observations seen) {
  const std::size_t blocks = seen.uses / shape_.block_channel_bits();
  if (blocks == 0) return changes_.take(0);
  const Decoded decoded = decoder_.decode(seen);
  const Bits changes = changes_.take(seen.uses);
  encoder_->encode(decoded.info, changes);
  xor_bits(changes, channel_.decide(seen, decisions_.take(seen.uses)), changes);
  // An erasure that was filled is a correction, whichever way its coin fell.
  for (std::size_t at = 0; seen.kind == Observations::kErasableBits && at < bytes_for(seen.uses); ++at)
    changes.data[at] |= seen.side[at];
  const ConstBits changed = by_channel_bits_.mark(changes, changed_.take(blocks));
  repairs_.frames += decoded.flags.size;
  repairs_.flagged += count_ones(decoded.flags);
  repairs_.blocks_corrected +=
      count_ones(changed) - count_common_ones(changed, by_frames_.mark(decoded.flags, flagged_.take(blocks)));
  return decoded.info;
}

}  // namespace noisewire
