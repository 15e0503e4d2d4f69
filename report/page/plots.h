#pragma once

#include <string>
#include <vector>

#include "report/page/chart.h"
#include "report/reference.h"
#include "report/results.h"

namespace noisewire {

struct Plot {
  std::string name;  ///< Unique among the plots, and fit for a file's name: "ber", "flips-2".
  Chart chart;
};

/// Every plot that says something of these results, the main one first. It opens no file.
/// References go on the plots of the first sweep.
std::vector<Plot> plots_of(const Results& results, const std::vector<Reference>& references = {});

}  // namespace noisewire
