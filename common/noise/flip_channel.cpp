#include "common/noise/flip_channel.h"

#include <cmath>

#include "common/bits/bit_ops.h"
#include "common/noise/capacity.h"
#include "common/noise/kernels.h"
#include "common/noise/segments.h"

namespace noisewire {

std::uint64_t Flipper::flip(const Key& key, std::uint64_t first_use, ConstBits sent, Bits out) {
  const bool on_bytes = first_use % 8 == 0;
  const Bits shifted = shifted_.take(on_bytes ? 0 : sent.size);
  std::uint64_t errors = 0;
  for_each_piece(first_use, sent.size, BiasedBits::kSheetBits, [&](const SegmentPiece& piece) {
    draw_segment(key, piece.segment, flips_);
    if (on_bytes) {
      errors += apply_flips(sent.slice(piece.done, piece.uses), flips_.bits().slice(piece.skipped, piece.uses),
                            out.slice(piece.done, piece.uses));
    } else {
      copy_bits(flips_.bits(), piece.skipped, piece.uses, shifted, piece.done);
    }
  });
  return on_bytes ? errors : apply_flips(sent, shifted, out);
}

ConstBits FlipChannel::decide(Observations seen, Bits scratch) const {
  if (!inverts()) return seen.bits();
  std::ranges::transform(seen.bits().bytes(), scratch.data, std::bit_not());
  return {scratch.data, seen.uses};
}

Llrs FlipChannel::weigh(Observations seen, std::span<std::int16_t> scratch) const {
  const double llr = llr_of_keeping();
  const int for_zero = inverts() ? -Llrs::kTypical : Llrs::kTypical;
  weigh_bits(seen.bits(), llr == 0 ? 0 : for_zero, scratch.data());
  return {scratch.first(seen.uses), std::abs(llr) / Llrs::kTypical};
}

double FlipChannel::interleaved_capacity() const { return 1 - binary_entropy(raw_error_rate()); }

ErrorChain FlipChannel::error_chain() const {
  return inverts() ? ErrorChain{flips_.to_bad, flips_.to_good, 1 - flips_.good, 1 - flips_.bad} : flips_;
}

double FlipChannel::llr_of_keeping() const {
  // Small enough to stand for "never", and large enough that decoders can exponentiate the LLR.
  constexpr double kLeastChance = 1e-30;
  const double flip = raw_error_rate();
  return std::log(std::max(1 - flip, kLeastChance) / std::max(flip, kLeastChance));
}

}  // namespace noisewire
