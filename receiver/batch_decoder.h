#pragma once

#include "common/inference/burst_decoder.h"
#include "common/inference/learned.h"
#include "common/measure/point.h"

namespace noisewire {

/// Turns observations into beliefs, and beliefs into data. It sees nothing that a real receiver would not.
class BatchDecoder {
 public:
  BatchDecoder(const Point& point, const Code& code);

  /// Valid until the next call.
  Decoded decode(Observations seen);
  /// What it took the channel to be, in the last batch.
  const ChannelModel& model() const { return *model_; }
  /// The same as a record, if it learns. Each batch is learned afresh.
  const Learned& learned() const { return learned_; }
  /// Whether it infers where the channel's bursts lie.
  bool finds_bursts() const { return burst_decoder_.has_value(); }

 private:
  /// Replaces the model. False if the batch told too little for the new one to count as an estimate.
  bool learn(Observations seen);
  Decoded decode_under(const ChannelModel& model, Observations seen);
  void decode_softly(const ChannelModel& model, Observations seen, Decoded& out);

  const Code& code_;
  Shape shape_;
  bool learns_;
  std::shared_ptr<const ChannelModel> model_;
  Decoder decoder_;
  std::optional<BurstDecoder> burst_decoder_;  ///< Where the code can use one, and the channel may have bursts.
  Learned learned_;
  BitBuffer decisions_, info_, flags_;
  Buffer<std::int16_t> llrs_;
};

}  // namespace noisewire
