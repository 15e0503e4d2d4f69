#pragma once

#include "common/bits/frame_marker.h"
#include "common/measure/batch.h"
#include "common/measure/point.h"
#include "common/measure/tally.h"

namespace noisewire {

/// Compares what was decoded with what was sent. It alone has the truth.
class Scorer {
 public:
  explicit Scorer(const Point& point);

  Tally score(const Batch& batch, const Decoded& decoded);
  /// The information bits that were sent. Valid until the next call of either function.
  ConstBits truth_of(const Batch& batch);

 private:
  ErrorCount count_in_groups(ConstBits errors, std::size_t group_size);
  PacketCount count_packets(const Batch& batch, ConstBits wrong_bits, ConstBits flags, std::size_t group_bits) const;
  WeightedCount weigh_errors(const Batch& batch, ConstBits wrong_bits, ConstBits wrong_frames);

  const Point& point_;
  FrameMarker marker_;
  std::size_t least_group_blocks_;
  BitBuffer wrong_bits_, wrong_frames_;
  Buffer<std::uint32_t> counts_, other_counts_;
};

}  // namespace noisewire
