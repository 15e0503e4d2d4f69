#pragma once

#include <string>

#include "report/page/chart.h"
#include "report/page/markup.h"

namespace noisewire {

/// Widths in pixels. A phone gets a drawing of its own, as a wide one would shrink until its text was unreadable.
inline constexpr double kWideChart = 720, kNarrowChart = 350;

/// An <svg> element in the page's colours. Names stand in a legend under the plot, where they cannot collide.
Markup draw(const Chart& chart, double width);

/// A file for a paper or a slide: dark on white, and with no CSS, which many converters ignore.
std::string to_svg(const Chart& chart);

}  // namespace noisewire
