#include "receiver/batch_decoder.h"

#include <algorithm>

namespace noisewire {
namespace {

/// LLRs take 16 times the room of bits, so they are made a slice at a time, to stay in cache.
constexpr std::size_t kSliceUses = 1 << 15;
/// A multiple of 8, so that slices start on a byte, and enough frames to fill a decoder's vectors many times.
constexpr std::size_t kSliceBlockMultiple = 256;

}  // namespace

BatchDecoder::BatchDecoder(const Point& point, const Code& code)
    : channel_(*point.channel), shape_(code.shape()), decoder_(code.make_decoder()) {}

Decoded BatchDecoder::decode(Observations seen) {
  const std::size_t frames = seen.uses / shape_.block_channel_bits() * shape_.block_frames;
  Decoded out{info_.take(frames * shape_.k), flags_.take(frames)};
  std::ranges::fill(out.flags.bytes(), 0);
  if (const auto* hard = std::get_if<std::unique_ptr<HardDecoder>>(&decoder_)) {
    (*hard)->decode(channel_.decide(seen, decisions_.take(seen.uses)), out);
  } else {
    decode_softly(*std::get<std::unique_ptr<SoftDecoder>>(decoder_), seen, out);
  }
  return out;
}

void BatchDecoder::decode_softly(SoftDecoder& decoder, Observations seen, Decoded& out) {
  const std::size_t uses = shape_.block_channel_bits(), blocks = seen.uses / uses;
  const std::size_t step = divide_up(kSliceUses, uses * kSliceBlockMultiple) * kSliceBlockMultiple;
  for (std::size_t first = 0; first < blocks; first += step) {
    const std::size_t count = std::min(step, blocks - first);
    Decoded slice{out.info.slice(first * shape_.block_info_bits(), count * shape_.block_info_bits()),
                  out.flags.slice(first * shape_.block_frames, count * shape_.block_frames)};
    decoder.decode(channel_.weigh(seen.slice(first * uses, count * uses), llrs_.take(count * uses)), slice);
    out.iterations += slice.iterations;
  }
}

}  // namespace noisewire
