#pragma once

#include "common/codes/code.h"
#include "common/inference/state_tracker.h"

namespace noisewire {

/// Whether errors come in bursts that a receiver has to find for itself, as it need not find erasures.
bool hides_bursts(const ChannelModel& channel);

/// Decodes through a channel whose errors come in bursts. The code's decoder and a `StateTracker` take turns: bits that
/// the code doubts show where a burst was, and bits in a burst then count for less.
class BurstDecoder {
 public:
  BurstDecoder(std::unique_ptr<SteppedDecoder> decoder, const Shape& shape);

  /// `channel` must put out bits.
  void decode(const ChannelModel& channel, Observations seen, Decoded& out);

  /// Decodes all of `arrived` at once, and keeps every frame's last beliefs. Valid until the next decoding.
  Decoded examine(const ErrorChain& chain, ConstBits arrived) {
    return exchange(chain, arrived, &SteppedDecoder::step);
  }
  /// Drops those about one block.
  void forget(std::size_t block);
  /// What the beliefs say of the errors.
  Evidence evidence() { return std::bind_front(&StateTracker::expect, &tracker_); }

 private:
  using Turn = bool (SteppedDecoder::*)(Llrs, Decoded&, std::span<std::int16_t>);

  /// Decodes these blocks together, into space of its own.
  Decoded exchange(const ErrorChain& chain, ConstBits arrived, Turn turn);

  std::unique_ptr<SteppedDecoder> decoder_;
  Shape shape_;
  StateTracker tracker_;
  BitBuffer decisions_, arrived_, info_, flags_;
};

}  // namespace noisewire
