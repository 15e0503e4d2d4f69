#pragma once

#include <string>
#include <string_view>

#include "report/page/chart.h"
#include "report/page/markup.h"

namespace noisewire {

// The strokes that a chart and its legend share. Positions are in pixels, with y growing downward.

inline constexpr double kFontSize = 13, kLineHeight = 18;

/// No less than `text` takes in the widest common sans-serif font.
double text_width(std::string_view text);

/// `text` in lines of at most `width`, broken after spaces and a spec's punctuation where it has any.
std::vector<std::string> wrap(std::string_view text, double width);

/// A group in a series' colour, which `palette_css` changes on a dark page.
Markup in_colour(int colour, const Markup& shapes);
/// Rules that give the classes c0, c1, ... and `grey` their `color`, in light and in dark.
std::string palette_css();

/// "M x y" or "L x y", for a path.
std::string move_to(double x, double y);
std::string line_to(double x, double y);

Markup stroke(const std::string& path, Line line, double width);
Markup shade(const std::string& path, double opacity);
/// The mark of a series. For a bound it is hollow, with an arrow that points down.
Markup mark(int colour, double x, double y, bool is_bound);
Markup label(double x, double y, std::string_view anchor, const Markup& text);

}  // namespace noisewire
