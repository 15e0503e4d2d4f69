#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/page/chart.h"
#include "report/results.h"

namespace noisewire {

// What the plots of results have in common.

/// An estimate with its interval, or its upper bound where no errors were seen. Nothing where it was declined.
std::optional<Sample> sample_of(double x, const Estimate& estimate);

bool has_bounds(const Chart& chart);
/// Says what a bound's mark means, if the chart has one.
void add_key_to_bounds(Chart& chart);

struct Setup {
  std::string code, channel;
  std::string assume;  ///< Empty where the receiver knows the channel.
};

Setup setup_of(const PointResult& point);

/// Names that tell setups apart: the code, and the channel too where channels differ, and any wrong assumption. Repeats
/// are numbered. They leave out a code's lesser settings where all have the default.
std::vector<std::string> names_of(const std::vector<Setup>& setups);

/// `name`, and a remark if the series has nothing to show.
std::string noting_absence(const std::string& name, const Series& series);

/// "Eb/N0 (dB)" for ebn0, and most keys as they are.
std::string label_of(const std::string& key);

/// `count` values from `first` to `last`, evenly spaced on a linear or a logarithmic axis.
std::vector<double> spaced(double first, double last, int count, bool logarithmic);

}  // namespace noisewire
