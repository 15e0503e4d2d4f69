#pragma once

#include "sender/point_runner.h"

namespace noisewire {

/// Tries importance sampling at a range of tilts, on a seed of its own, and returns the try that gave the most
/// effective errors. Its tilt depends on the point and its seed alone.
Measurement best_pilot(PointRunner& runner, PointJob job);

}  // namespace noisewire
