#include "report/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "common/support/format.h"
#include "common/support/output_file.h"
#include "common/support/text.h"
#include "report/page/curve_plots.h"
#include "report/page/scale.h"
#include "report/table.h"

namespace noisewire {
namespace {

constexpr int kRows = 16, kColumns = 64, kMargin = 9;
constexpr std::string_view kMarks = "ox*#@+%=&$";

std::string ascii(const Tick& tick) {
  if (tick.label.empty()) return "";
  return tick.exponent.empty() ? fmt::format("{:g}", tick.value) : fmt::format("1e{:.0f}", std::log10(tick.value));
}

class Canvas {
 public:
  explicit Canvas(const Chart& chart)
      : across_(Scale::across(chart)), upward_(Scale::upward(chart)), rows_(kRows, std::string(kColumns, ' ')) {}

  void dot_between(const std::vector<Sample>& samples) {
    for (std::size_t at = 1; at < samples.size(); ++at) {
      const Sample &from = samples[at - 1], &to = samples[at];
      if (from.is_bound || to.is_bound) continue;
      const double first = across_.place(from.x), last = across_.place(to.x);
      const double dots = std::min(std::abs(last - first), 1.0) * kColumns / 2;
      for (int dot = 1; dot < dots; ++dot)
        put(std::lerp(first, last, dot / dots), std::lerp(upward_.place(from.y), upward_.place(to.y), dot / dots), '.');
    }
  }

  void mark(const std::vector<Sample>& samples, char symbol) {
    for (const Sample& sample : samples)
      put(across_.place(sample.x), upward_.place(sample.y), sample.is_bound ? 'v' : symbol);
  }

  std::string text() const {
    std::vector<std::string> labels(kRows);
    for (const Tick& tick : upward_.ticks(kRows / 2))
      if (!tick.label.empty()) labels[row_of(upward_.place(tick.value))] = ascii(tick);
    std::string text;
    for (int row = 0; row < kRows; ++row) {
      const std::string& cells = rows_[row];
      text += fmt::format("{:>{}} |{}\n", labels[row], kMargin - 2, cells.substr(0, cells.find_last_not_of(' ') + 1));
    }
    return text + x_axis();
  }

 private:
  static std::size_t row_of(double place) { return std::lround((1 - place) * (kRows - 1)); }
  static std::size_t column_of(double place) { return std::lround(place * (kColumns - 1)); }

  void put(double across, double upward, char symbol) {
    if (across >= 0 && across <= 1 && upward >= 0 && upward <= 1) rows_[row_of(upward)][column_of(across)] = symbol;
  }

  std::string x_axis() const {
    std::string line(kColumns, '-'), labels;
    for (const Tick& tick : across_.ticks(8)) {
      const std::string label = ascii(tick);
      const std::size_t column = column_of(across_.place(tick.value)), start = kMargin + column - label.size() / 2;
      if (label.empty() || start <= labels.size()) continue;
      line[column] = '+';
      labels.resize(start, ' ');
      labels += label;
    }
    return fmt::format("{:>{}}{}\n{}\n", '+', kMargin, line, labels);
  }

  Scale across_, upward_;
  std::vector<std::string> rows_;
};

}  // namespace

std::string text_plot(const Chart& chart) {
  Chart measured{.x = chart.x, .y = chart.y, .series = chart.series};
  std::erase_if(measured.series, [](const Series& series) { return series.form != Form::kMarks || series.colour < 0; });
  Canvas canvas(measured);
  std::string legend;
  for (const Series& series : measured.series) canvas.dot_between(series.samples);
  for (const Series& series : measured.series) {
    const char symbol = kMarks[series.colour % kMarks.size()];
    canvas.mark(series.samples, symbol);
    legend += fmt::format("{:>{}} {}\n", symbol, kMargin, printable(series.name));
  }
  if (has_bounds(measured)) legend += fmt::format("{:>{}} no errors seen: an upper bound\n", 'v', kMargin);
  return fmt::format("{} against {}\n{}{}", chart.y.label, printable(chart.x.label), canvas.text(), legend);
}

void print_report(const Results& results) {
  std::string text = to_table(results);
  if (isatty(STDOUT_FILENO) != 0)
    for (const Sweep& sweep : sweeps_of(results))
      text += '\n' + text_plot(measured_curves(results, sweep, results.target.measure == "fer" ? kFer : kBer));
  print_result(text);
}

}  // namespace noisewire
