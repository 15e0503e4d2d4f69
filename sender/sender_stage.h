#pragma once

#include "common/measure/batch.h"
#include "common/measure/point.h"
#include "sender/file_stream.h"

namespace noisewire {

/// Makes batches: data, then encoding. One per thread.
class SenderStage {
 public:
  /// Sends `file`, or random data if it is null.
  SenderStage(const Point& point, const Code& code, FileStream* file);

  /// Valid until the next call. Nothing if the file ended before this batch.
  std::optional<Batch> make(BatchId id);

 private:
  const Point& point_;
  FileStream* file_;
  std::unique_ptr<Encoder> encoder_;
  BitBuffer info_, coded_;
};

}  // namespace noisewire
