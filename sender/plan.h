#pragma once

#include "common/measure/point.h"
#include "report/results.h"

namespace noisewire {

struct PlannedPoint {
  PointSpec spec;
  std::optional<std::size_t> curve;
  double value = 0;  ///< Of the curve's key.

  /// Makes its place in `results`, and on its curve there.
  PointResult& add_to(Results& results) const;
};

/// Every point of a run, in the order of running: curve by curve, and along each from noisy to clean if that is known.
struct Plan {
  std::vector<PlannedPoint> points;
  std::vector<Curve> curves;  ///< With no points yet.
};

/// Each code on each channel at each value of each sweep that concerns them. Curves run along the first sweep.
/// Throws BadInput.
Plan make_plan(const std::vector<std::string>& codes, const std::vector<std::string>& channels,
               const std::vector<std::string>& sweeps, std::string_view assume = {});

}  // namespace noisewire
