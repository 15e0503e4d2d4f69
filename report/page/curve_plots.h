#pragma once

#include <string>
#include <vector>

#include "report/page/series.h"
#include "report/reference.h"

namespace noisewire {

/// Curves along one key, which can share a plot.
using Sweep = std::vector<const Curve*>;

std::vector<Sweep> sweeps_of(const Results& results);
/// Each curve's name in a legend.
std::vector<std::string> names_of(const Results& results, const Sweep& sweep);
/// The swept key, and the channel if the curves share one.
std::string label_of(const Sweep& sweep);

enum Measure { kBer, kFer, kPacketLoss };

/// An error rate against the swept value: the measurements alone, a series for each curve.
Chart measured_curves(const Results& results, const Sweep& sweep, Measure measure);

/// The same with what theory knows, and with those references that are of this measure.
Chart curve_plot(const Results& results, const Sweep& sweep, Measure measure, const std::vector<Reference>& references);

}  // namespace noisewire
