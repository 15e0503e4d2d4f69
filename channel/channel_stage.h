#pragma once

#include "channel/recorder.h"
#include "common/measure/batch.h"
#include "common/measure/point.h"

namespace noisewire {

/// Adds noise to batches. One per thread.
class ChannelStage {
 public:
  explicit ChannelStage(const PointSpec& spec, std::shared_ptr<Recording> recording = nullptr);

  const Point& point() const { return point_; }
  /// Replaces the payload with observations, which are valid until the next call.
  void damage(Batch& batch);

 private:
  std::vector<std::uint64_t> count_stretches(ConstBits sent, Observations seen);

  Point point_;
  std::unique_ptr<NoiseSource> noise_;
  TiltedNoise* tilted_ = nullptr;  ///< The same source, under importance sampling.
  Buffer<std::uint8_t> observed_;
  std::shared_ptr<Recording> recording_;
  Recording::Scratch recording_scratch_;
  BitBuffer flips_;
};

}  // namespace noisewire
