#include "report/page/scale.h"

#include <algorithm>
#include <cmath>

#include "common/support/format.h"

namespace noisewire {
namespace {

constexpr double kMargin = 0.04, kRounding = 1e-9;
constexpr double kLargest = 1e300;

/// The least of 1, 2, 5, 10, 20, ... times a power of ten that is at least `step`.
double round_step(double step) {
  const double power = std::pow(10, std::floor(std::log10(step)));
  for (const double factor : {1, 2, 5})
    if (factor * power >= step) return factor * power;
  return 10 * power;
}

std::string with_minus_sign(const std::string& number) { return number[0] == '-' ? "−" + number.substr(1) : number; }

Tick plain_tick(double value) { return {value, with_minus_sign(fmt::format("{:.7g}", value))}; }

}  // namespace

Scale Scale::across(const Chart& chart) {
  std::vector<double> values;
  for (const Series& series : chart.series)
    if (!series.backdrop)
      for (const Sample& sample : series.samples) values.push_back(sample.x);
  return {chart.x, std::move(values), false};
}

Scale Scale::upward(const Chart& chart) {
  std::vector<double> values;
  for (const Series& series : chart.series) {
    if (series.backdrop || series.form == Form::kUpright) continue;
    for (const Sample& sample : series.samples) {
      values.insert(values.end(), {sample.y, sample.high.value_or(sample.y)});
      // Room for a bound's arrow. The interval of a few errors may reach far lower, and is cut off instead.
      const double floor = chart.y.logarithmic ? sample.y / 3 : -kLargest;
      values.push_back(std::max(floor, sample.is_bound ? 0 : sample.low.value_or(sample.y)));
    }
  }
  return {chart.y, std::move(values), true};
}

Scale::Scale(const Axis& axis, std::vector<double> values, bool vertical)
    : logarithmic_(axis.logarithmic), whole_numbers_(axis.whole_numbers) {
  has_break_ = logarithmic_ && !vertical && std::ranges::count(values, 0.0) > 0;
  std::erase_if(values, [&](double value) { return !(std::abs(value) < kLargest) || (logarithmic_ && value <= 0); });
  if (values.empty()) values = {0.1, 1};
  first_ = stretched(axis.min.value_or(std::ranges::min(values)));
  last_ = stretched(axis.max.value_or(std::ranges::max(values)));

  const double size = std::max(std::abs(first_), std::abs(last_));
  const bool flat = last_ - first_ <= 1e-5 * size + 1 / kLargest;
  const double margin = !flat ? kMargin * (last_ - first_) : logarithmic_ || size < 1 / kLargest ? 0.5 : size / 2;
  if (logarithmic_ && vertical) {
    if (!axis.min) first_ = std::floor(first_ - 0.02);
    if (!axis.max) last_ = last_ > 0 ? std::ceil(last_) : std::min(0.0, std::ceil(last_ + 0.02));
  } else {
    if (!axis.min) first_ -= margin;
    if (!axis.max) last_ += margin;
  }
  if (last_ <= first_) last_ = first_ + 2 * margin;
}

double Scale::stretched(double value) const { return logarithmic_ ? std::log10(std::max(value, 1e-320)) : value; }

double Scale::unstretched(double value) const { return logarithmic_ ? std::pow(10, value) : value; }

double Scale::place(double value) const {
  const double share = (stretched(value) - first_) / (last_ - first_);
  if (!has_break_) return share;
  return value == 0 ? kZeroPlace : std::lerp(kPlaceAfterBreak, 1.0, share);
}

bool Scale::shows(double value) const {
  if (has_break_ && value == 0) return true;
  return place(value) >= (has_break_ ? kPlaceAfterBreak : 0) - kRounding && place(value) <= 1 + kRounding;
}

std::vector<Tick> Scale::ticks(int most) const {
  std::vector<Tick> ticks = logarithmic_ && last_ - first_ > 0.9 ? decade_ticks(most) : even_ticks(most);
  if (has_break_) ticks.insert(ticks.begin(), plain_tick(0));
  return ticks;
}

std::vector<Tick> Scale::even_ticks(int most) const {
  const double from = unstretched(first_), to = unstretched(last_);
  const double step = std::max(round_step((to - from) / most), whole_numbers_ ? 1.0 : 0.0);
  std::vector<Tick> ticks;
  for (int at = 0; at <= most; ++at) {
    const double value = (std::ceil(from / step - kRounding) + at) * step;
    if (shows(value) && (value != 0 || !logarithmic_)) ticks.push_back(plain_tick(value));
  }
  return ticks;
}

std::vector<Tick> Scale::decade_ticks(int most) const {
  const double decades = last_ - first_;
  const auto stride = static_cast<int>(std::ceil(decades / most));
  const bool in_full = decades < 2.5 && 3 * decades <= most + 1 && first_ > -4 && last_ < 6;  // 0.01, 0.02, 0.05.
  std::vector<Tick> ticks;
  for (auto power = static_cast<int>(std::floor(first_)); power <= last_; ++power) {
    for (int factor = 1; factor <= (decades <= 8 ? 9 : 1); ++factor) {
      Tick tick{factor * std::pow(10, power)};
      if (in_full ? 10 % factor == 0 : factor == 1 && power == 0) {
        tick = plain_tick(tick.value);
      } else if (factor == 1 && power % stride == 0) {
        tick = {tick.value, "10", with_minus_sign(std::to_string(power))};
      }
      if (tick.value > 0 && shows(tick.value)) ticks.push_back(tick);
    }
  }
  return ticks;
}

}  // namespace noisewire
