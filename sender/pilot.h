#pragma once

#include "sender/point_runner.h"

namespace noisewire {

/// Whether the point's decoder takes hard decisions.
bool decodes_signs_only(const PointSpec& spec);

/// Tries importance sampling at a range of tilts, on a seed of its own, and returns the try that gave the most
/// effective errors. Its tilt depends on the point and its seed alone.
Measurement best_pilot(PointRunner& runner, PointJob job);

}  // namespace noisewire
