#pragma once

#include <string>
#include <vector>

#include "report/page/chart.h"

namespace noisewire {

struct Tick {
  double value = 0;
  std::string label;     ///< Empty for a minor tick.
  std::string exponent;  ///< Raised, after the label.
};

/// Where values lie along one axis of a chart, from 0 at its start to 1 at its end.
class Scale {
 public:
  static Scale across(const Chart& chart);
  static Scale upward(const Chart& chart);

  /// The values at its ends, apart from a 0 before a break.
  double first() const { return unstretched(first_); }
  double last() const { return unstretched(last_); }
  double place(double value) const;
  bool shows(double value) const;
  /// Whether a logarithmic axis starts with a place for 0, and then a break.
  bool has_break() const { return has_break_; }
  /// Round values, with at most `most` of them labelled.
  std::vector<Tick> ticks(int most) const;

  static constexpr double kZeroPlace = 0.04, kBreakPlace = 0.08, kPlaceAfterBreak = 0.12;

 private:
  Scale(const Axis& axis, std::vector<double> values, bool vertical);

  std::vector<Tick> even_ticks(int most) const;
  std::vector<Tick> decade_ticks(int most) const;
  double stretched(double value) const;
  double unstretched(double value) const;

  bool logarithmic_, whole_numbers_, has_break_ = false;
  double first_ = 0, last_ = 1;  ///< The ends, as logarithms on a logarithmic axis.
};

}  // namespace noisewire
