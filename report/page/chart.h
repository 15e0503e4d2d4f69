#pragma once

#include <optional>
#include <string>
#include <vector>

namespace noisewire {

// What a plot shows, apart from how it is drawn: svg.h draws it for pages and papers, and terminal.h in text.

struct Axis {
  std::string label;
  bool logarithmic = false;        ///< On the x axis, 0 then gets a place of its own, left of a break.
  bool whole_numbers = false;      ///< No ticks between integers.
  std::optional<double> min, max;  ///< Where absent, the samples decide.
};

struct Sample {
  double x = 0, y = 0;
  std::optional<double> low, high;  ///< An interval bar for y.
  bool is_bound = false;            ///< y is an upper bound: a hollow mark with an arrow, joined to no line.
};

enum class Line { kNone, kSolid, kDashed, kDotted };

enum class Form {
  kMarks,       ///< A mark at each sample, and the line if there is one.
  kCurve,       ///< The line alone.
  kBars,        ///< A bar up to each sample, as wide as the gap between the first two.
  kShadeBelow,  ///< The line, and the region under it.
  kShadeAbove,
  kUpright,   ///< A vertical line through each sample's x.
  kRoom,      ///< Nothing, but the axes make room for its samples. A coordinate that is NaN asks for none.
  kBoundKey,  ///< The legend's entry for the mark of a bound.
};

/// The colour of what is not data: limits, laws and the legend's keys.
inline constexpr int kGrey = -1;

struct Series {
  std::string name;  ///< For the legend, which leaves out a series with no name and shows one with no samples.
  std::vector<Sample> samples;
  int colour = 0;  ///< 0, 1, 2, ...: each has its own colour and shape of mark.
  Form form = Form::kMarks;
  Line line = Line::kSolid;
  bool backdrop = false;  ///< Lies behind the rest, and is cut off at the axes rather than stretching them.
};

struct Chart {
  std::string title;    ///< The heading on a page, and the name that a screen reader speaks.
  std::string caption;  ///< How to read it.
  Axis x, y;
  std::vector<Series> series;
};

}  // namespace noisewire
