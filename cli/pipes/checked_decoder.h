#pragma once

#include <atomic>

#include "common/bits/frame_marker.h"
#include "receiver/batch_decoder.h"

namespace noisewire {

/// What a decoder can say of its work with no truth to compare with. Threads share it.
struct Repairs {
  std::atomic<std::uint64_t> frames = 0, flagged = 0;
  /// Blocks whose codeword differs from what arrived, and that have no flagged frame.
  std::atomic<std::uint64_t> blocks_corrected = 0;
};

/// Decodes, and encodes the answer again to see what it has corrected. One per thread.
class CheckedDecoder {
 public:
  CheckedDecoder(const Point& point, const Code& code, Repairs& repairs);

  /// Valid until the next call.
  Bits decode(Observations seen);

 private:
  const ChannelModel& channel_;
  Shape shape_;
  Repairs& repairs_;
  BatchDecoder decoder_;
  std::unique_ptr<Encoder> encoder_;
  FrameMarker by_channel_bits_, by_frames_;
  BitBuffer changes_, decisions_, changed_, flagged_;
};

}  // namespace noisewire
