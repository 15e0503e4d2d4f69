#include "receiver/iteration_errors.h"

#include <algorithm>

#include "common/bits/bit_ops.h"

namespace noisewire {

Detail errors_by_iteration(const Code& code, const ChannelModel& channel, Observations seen, ConstBits truth) {
  const std::unique_ptr<SteppedDecoder> decoder = code.make_stepped_decoder();
  if (!decoder) return {};
  const Shape shape = code.shape();
  const std::size_t uses = shape.block_channel_bits(), bits = shape.block_info_bits(), blocks = seen.uses / uses;
  const std::size_t together = 8 * divide_up(decoder->preferred_blocks(), 8);  // So that slices start on a byte.

  Detail detail;
  BitBuffer guesses, flags, wrong;
  Buffer<std::int16_t> scratch;
  for (std::size_t first = 0; first < blocks; first += together) {
    const std::size_t count = std::min(together, blocks - first);
    const Llrs llrs = channel.weigh(seen.slice(first * uses, count * uses), scratch.take(count * uses));
    const ConstBits sent = truth.slice(first * bits, count * bits);
    Decoded out{guesses.take(sent.size), flags.take(count * shape.block_frames)};
    std::ranges::fill(out.flags.bytes(), 0);

    Detail part{.stepped_bits = sent.size};
    decoder->start(count);
    for (bool more = true; more && part.errors_after.size() < Detail::kMostIterations;) {
      more = decoder->step(llrs, out, {});
      part.errors_after.push_back(xor_bits(sent, out.info, wrong.take(sent.size)));
    }
    detail.add(part);
  }
  return detail;
}

}  // namespace noisewire
