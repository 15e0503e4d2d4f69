#pragma once

#include <string>

#include "report/page/chart.h"
#include "report/results.h"

namespace noisewire {

/// A chart's marks in ASCII, on 16 rows of under 80 columns, and then its legend.
std::string text_plot(const Chart& chart);

/// Prints the table, and on a terminal a plot of each sweep after it.
void print_report(const Results& results);

}  // namespace noisewire
