#pragma once

#include "common/app/arguments.h"
#include "common/codes/shape.h"
#include "common/noise/observations.h"

namespace noisewire {

Option text_option();

/// How a stream is cut up, and among how many threads.
struct PipePlan {
  std::size_t piece_blocks;
  std::size_t threads;
};
PipePlan plan_pipe(const Arguments& arguments, const Shape& shape, Observations::Kind kind);

}  // namespace noisewire
