#pragma once

#include "common/noise/channel_model.h"

namespace noisewire {

/// Lets LLRs from elsewhere be decoded as a channel's samples are: a byte v means an LLR of v * kStep. Unlike a real
/// sample it can be 0, which is how other tools write an erased or punctured bit.
class LlrChannel final : public ChannelModel {
 public:
  static constexpr double kStep = 0.25;

  /// Whatever is not 0 keeps its sign, however small.
  static std::int8_t sample_for(double llr);

  Observations::Kind output() const override { return Observations::kSamples; }
  ConstBits decide(Observations seen, Bits scratch) const override;
  Llrs weigh(Observations seen, std::span<std::int16_t> scratch) const override;

  // Nothing is known of the channel behind them.
  std::unique_ptr<NoiseSource> make_noise() const override { return nullptr; }
  double capacity() const override { return 0; }
  ErrorChain error_chain() const override { return {}; }
};

}  // namespace noisewire
