#pragma once

#include "common/codes/code.h"
#include "common/codes/conv/trellis.h"

namespace noisewire::conv {

/// How a frame is cut into overlapping windows of equal length, so that even one long frame fills a vector's lanes and
/// its decisions stay in cache. A short frame is one window.
struct Windows {
  Windows(const Trellis& trellis, std::size_t k);

  /// The steps at either end of a window that only let paths merge, unless the frame ends there too.
  std::size_t margin = 0;
  std::size_t steps = 0;
  std::vector<std::size_t> starts;
};

std::unique_ptr<SoftDecoder> make_decoder(const Trellis& trellis, std::size_t k);

}  // namespace noisewire::conv
