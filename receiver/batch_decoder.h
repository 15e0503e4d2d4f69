#pragma once

#include "common/measure/point.h"

namespace noisewire {

/// Turns observations into beliefs, and beliefs into data. It sees nothing that a real receiver would not.
class BatchDecoder {
 public:
  BatchDecoder(const Point& point, const Code& code);

  /// Valid until the next call.
  Decoded decode(Observations seen);

 private:
  void decode_softly(SoftDecoder& decoder, Observations seen, Decoded& out);

  const ChannelModel& channel_;
  Shape shape_;
  Decoder decoder_;
  BitBuffer decisions_, info_, flags_;
  Buffer<std::int16_t> llrs_;
};

}  // namespace noisewire
