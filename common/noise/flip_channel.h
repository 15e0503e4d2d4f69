#pragma once

#include "common/noise/channel_model.h"
#include "common/random/biased_bits.h"

namespace noisewire {

/// Draws the flips of a channel that has bits for output, a segment at a time, and applies them.
class Flipper {
 public:
  virtual ~Flipper() = default;

  /// As `NoiseSource::transmit`.
  std::uint64_t flip(const Key& key, std::uint64_t first_use, ConstBits sent, Bits out);

 private:
  virtual void draw_segment(const Key& key, std::uint64_t segment, BiasedBits::Sheet& flips) = 0;

  BiasedBits::Sheet flips_;
  BitBuffer shifted_;
};

/// What all channels that flip bits have in common: a receiver's view of them.
class FlipChannel : public ChannelModel {
 public:
  explicit FlipChannel(const ErrorChain& flips) : flips_(flips) {}

  Observations::Kind output() const final { return Observations::kBits; }
  ConstBits decide(Observations seen, Bits scratch) const final;
  Llrs weigh(Observations seen, std::span<std::int16_t> scratch) const final;
  double interleaved_capacity() const final;
  ErrorChain error_chain() const final;
  double raw_error_rate() const final { return flips_.error_rate(); }

 protected:
  const ErrorChain& flips() const { return flips_; }
  /// ln P(kept) / P(flipped), which is finite even where one of them is impossible.
  double llr_of_keeping() const;

 private:
  /// Where most bits are flipped, a receiver does better to believe the opposite of what it sees.
  bool inverts() const { return raw_error_rate() > 0.5; }

  ErrorChain flips_;
};

}  // namespace noisewire
