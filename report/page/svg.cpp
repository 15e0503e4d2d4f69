#include "report/page/svg.h"

#include <algorithm>
#include <cmath>

#include "common/support/format.h"
#include "report/page/pen.h"
#include "report/page/scale.h"

namespace noisewire {
namespace {

constexpr double kTop = 12, kRightMargin = 16, kKeyWidth = 28, kGap = 7;
constexpr double kCurveWidth = 1.6, kThinWidth = 1.2, kShadeOpacity = 0.16, kBarOpacity = 0.5;

double width_of(const Tick& tick) { return text_width(tick.label) + 0.8 * text_width(tick.exponent); }

Markup text_of(const Tick& tick) {
  if (tick.exponent.empty()) return tick.label;
  return tick.label + element("tspan", {{"dy", -5}, {"font-size", 0.8 * kFontSize}}, tick.exponent);
}

std::string box(double left, double top, double right, double bottom) {
  return move_to(left, top) + line_to(right, top) + line_to(right, bottom) + line_to(left, bottom) + "z";
}

bool is_shaded(const Series& series) { return series.form == Form::kShadeBelow || series.form == Form::kShadeAbove; }

bool lies_behind(const Series& series) {
  return series.form == Form::kBars || (series.backdrop && series.form != Form::kMarks);
}

/// A small likeness of a series, for the legend.
Markup key_of(const Series& series, double left, double y) {
  const double middle = left + kKeyWidth / 2, right = left + kKeyWidth;
  if (series.form == Form::kUpright) return stroke(move_to(middle, y - 8) + "v16", series.line, kCurveWidth);
  if (series.form == Form::kBoundKey) return mark(series.colour, middle, y - 5, true);
  if (series.form == Form::kBars) return shade(box(middle - 6, y - 6, middle + 6, y + 6), kBarOpacity);
  if (is_shaded(series))
    return shade(box(left, y - 5, right, y + 6), kShadeOpacity) +
           stroke(move_to(left, y - 5) + line_to(right, y - 5), series.line, kCurveWidth);
  const Markup line = stroke(move_to(left, y) + line_to(right, y), series.line, kCurveWidth);
  return series.form == Form::kCurve ? line : line + mark(series.colour, middle, y, false);
}

class Drawing {
 public:
  Drawing(const Chart& chart, double width)
      : chart_(chart),
        across_(Scale::across(chart)),
        upward_(Scale::upward(chart)),
        width_(width),
        right_(width - kRightMargin),
        bottom_(kTop + std::max(260.0, 0.53 * width)) {
    add_y_axis();
    add_x_axis();
    for (const bool behind : {true, false})
      for (const Series& series : chart.series)
        if (lies_behind(series) == behind && series.form != Form::kRoom) add(series);
    add_legend();
  }

  Markup svg(std::vector<Attribute> attributes, const Markup& background) const {
    attributes.insert(attributes.end(), {{"viewBox", fmt::format("0 0 {} {:.0f}", width_, height_)},
                                         {"width", width_},
                                         {"height", std::round(height_)},
                                         {"role", "img"},
                                         {"font-family", "Helvetica,Arial,sans-serif"},
                                         {"font-size", kFontSize}});
    return element("svg", attributes, element("title", {}, chart_.title) + background + body_);
  }

 private:
  // Values far outside are drawn nearer, where they are still cut off, as renderers mishandle huge coordinates.
  double x_of(double value) const { return std::lerp(left_, right_, std::clamp(across_.place(value), -20.0, 20.0)); }
  double y_of(double value) const { return std::lerp(bottom_, kTop, std::clamp(upward_.place(value), -20.0, 20.0)); }

  void add_grid_line(const Tick& tick, const std::string& path) {
    body_ += element("g", {{"opacity", tick.label.empty() ? 0.06 : 0.17}}, stroke(path, Line::kSolid, 1));
  }

  void add_y_axis() {
    const std::vector<Tick> ticks = upward_.ticks(chart_.y.logarithmic ? 10 : 8);
    double widest = 0;
    for (const Tick& tick : ticks) widest = std::max(widest, width_of(tick));
    left_ = kLineHeight + widest + 1.5 * kGap;
    for (const Tick& tick : ticks) {
      const double y = y_of(tick.value);
      add_grid_line(tick, move_to(left_, y) + line_to(right_, y));
      if (!tick.label.empty()) body_ += label(left_ - kGap, y + 4.5, "end", text_of(tick));
    }
    body_ += element("g", {{"transform", "rotate(-90)"}},
                     label(-(kTop + bottom_) / 2, kFontSize + 1, "middle", chart_.y.label));
  }

  bool labels_fit(const std::vector<Tick>& ticks) const {
    double taken = 0;
    for (const Tick& tick : ticks) {
      if (tick.label.empty()) continue;
      if (x_of(tick.value) - width_of(tick) / 2 < taken) return false;
      taken = x_of(tick.value) + width_of(tick) / 2 + kGap;
    }
    return true;
  }

  void add_x_axis() {
    int most = 10;
    while (most > 1 && !labels_fit(across_.ticks(most))) --most;
    for (const Tick& tick : across_.ticks(most)) {
      const double x = x_of(tick.value);
      add_grid_line(tick, move_to(x, kTop) + line_to(x, bottom_));
      if (!tick.label.empty() && x + width_of(tick) / 2 <= width_)
        body_ += label(x, bottom_ + kLineHeight + 5, "middle", text_of(tick));
    }
    std::string frame = box(left_, kTop, right_, bottom_);
    if (across_.has_break())
      frame += move_to(std::lerp(left_, right_, Scale::kBreakPlace) - 4, bottom_ + 5) + "l4-10m0 10l4-10";
    body_ += in_colour(kGrey, stroke(frame, Line::kSolid, 1));

    height_ = bottom_ + kLineHeight + kGap;
    for (const std::string& line : wrap(chart_.x.label, right_ - left_))
      body_ += label((left_ + right_) / 2, height_ += kLineHeight, "middle", line);
  }

  /// The path through a series' samples, lifted at bounds and across a break in the axis.
  std::string path_through(const Series& series) const {
    std::string path;
    bool joined = false;
    for (const Sample& sample : series.samples) {
      const bool apart = sample.is_bound || !std::isfinite(sample.x + sample.y) ||
                         (across_.has_break() && across_.place(sample.x) < Scale::kPlaceAfterBreak);
      if (!apart) path += (joined ? line_to : move_to)(x_of(sample.x), y_of(sample.y));
      joined = !apart;
    }
    return path;
  }

  Markup bars_of(const Series& series) const {
    const std::vector<Sample>& samples = series.samples;
    const double half = 0.44 * (samples.size() > 1 ? samples[1].x - samples[0].x : 1);
    std::string path;
    for (const Sample& sample : samples)
      if (sample.y > 0) path += box(x_of(sample.x - half), y_of(sample.y), x_of(sample.x + half), bottom_);
    return shade(path, kBarOpacity);
  }

  Markup lines_of(const Series& series) const {
    if (series.form == Form::kBars) return bars_of(series);
    if (series.form == Form::kUpright) {
      std::string path;
      for (const Sample& sample : series.samples)
        if (across_.shows(sample.x)) path += move_to(x_of(sample.x), kTop) + line_to(x_of(sample.x), bottom_);
      return stroke(path, series.line, kCurveWidth);
    }
    const std::string path = path_through(series);
    Markup line = stroke(path, series.line, series.backdrop ? kThinWidth : kCurveWidth);
    if (!is_shaded(series) || path.empty()) return line;
    const double edge = series.form == Form::kShadeBelow ? bottom_ : kTop;
    const std::string back = line_to(x_of(series.samples.back().x), edge) + line_to(x_of(series.samples[0].x), edge);
    return shade(path + back, kShadeOpacity) + line;
  }

  Markup marks_of(const Series& series) const {
    Markup marks;
    std::string intervals;
    for (const Sample& sample : series.samples) {
      if (series.form != Form::kMarks || !across_.shows(sample.x) || !upward_.shows(sample.y)) continue;
      const double x = x_of(sample.x), y = y_of(sample.y);
      marks += mark(series.colour, x, y, sample.is_bound);
      for (const std::optional<double>& end : {sample.low, sample.high})
        if (end)
          intervals += move_to(x, y) + line_to(x, std::clamp(y_of(*end), kTop, bottom_)) +
                       (upward_.shows(*end) ? "m-3 0h6" : "");
    }
    return stroke(intervals, Line::kSolid, kThinWidth) + marks;
  }

  void add(const Series& series) {
    // An inner <svg> cuts off what leaves the plot, and unlike a clip path needs no name unique in the page.
    const double width = right_ - left_, height = bottom_ - kTop;
    const Markup lines = element("svg",
                                 {{"x", left_},
                                  {"y", kTop},
                                  {"width", width},
                                  {"height", height},
                                  {"viewBox", fmt::format("{:.2f} {} {:.2f} {:.2f}", left_, kTop, width, height)}},
                                 lines_of(series));
    body_ += in_colour(series.colour, lines + marks_of(series)) + "\n";
  }

  /// Entries go in rows, each taking as many of the equal columns as its name needs.
  void add_legend() {
    const double start = width_ < kWideChart ? 2 : left_, room = width_ - start;
    const int columns = width_ < kWideChart ? 2 : 4;
    int column = 0;
    height_ += kGap;
    for (const Series& series : chart_.series) {
      if (series.name.empty()) continue;
      const double needed = kKeyWidth + 2 * kGap + text_width(series.name);
      const auto span = static_cast<int>(std::ceil(needed * columns / room));
      if (column + span > columns) column = 0;
      if (column == 0) height_ += kLineHeight + 3;
      const double left = start + column * room / columns;
      body_ += in_colour(series.colour, key_of(series, left, height_ - 4.5));
      height_ -= kLineHeight;
      for (const std::string& line : wrap(series.name, room - kKeyWidth - 2 * kGap))
        body_ += label(left + kKeyWidth + kGap, height_ += kLineHeight, "start", line);
      column += span;
    }
    height_ += kTop;
  }

  const Chart& chart_;
  Scale across_, upward_;
  double width_, left_ = 0, right_, bottom_, height_ = 0;
  Markup body_;
};

}  // namespace

Markup draw(const Chart& chart, double width) { return Drawing(chart, width).svg({}, {}); }

std::string to_svg(const Chart& chart) {
  const Markup paper = element("rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#fff"}});
  const Drawing drawing(chart, kWideChart);
  return drawing.svg({{"xmlns", "http://www.w3.org/2000/svg"}, {"color", "#1c2128"}}, paper).source() + '\n';
}

}  // namespace noisewire
