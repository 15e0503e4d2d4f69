#pragma once

#include "common/noise/channel_model.h"
#include "common/support/lazy.h"

namespace noisewire {

/// What all channels that flip bits have in common: a receiver's view of them.
class FlipChannel : public ChannelModel {
 public:
  explicit FlipChannel(const ErrorChain& flips) : flips_([flips] { return flips; }) {}
  /// For a law that is costly to find, and that the channel's own side never needs.
  explicit FlipChannel(std::function<ErrorChain()> find_flips) : flips_(std::move(find_flips)) {}

  Observations::Kind output() const final { return Observations::kBits; }
  ConstBits decide(Observations seen, Bits scratch) const final;
  Llrs weigh(Observations seen, std::span<std::int16_t> scratch) const final;
  double interleaved_capacity() const final;
  ErrorChain error_chain() const final;
  double raw_error_rate() const final { return flips_->error_rate(); }

 protected:
  const ErrorChain& flips() const { return *flips_; }
  /// ln P(kept) / P(flipped), which is finite even where one of them is impossible.
  double llr_of_keeping() const;

 private:
  /// Where most bits are flipped, a receiver does better to believe the opposite of what it sees.
  bool inverts() const { return raw_error_rate() > 0.5; }

  Lazy<ErrorChain> flips_;
};

}  // namespace noisewire
