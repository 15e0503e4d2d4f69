#include "report/page/curve_plots.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "common/codes/catalogue.h"
#include "common/support/format.h"
#include "report/crossing.h"
#include "report/page/scale.h"

namespace noisewire {
namespace {

constexpr int kSmoothSamples = 48;
constexpr double kAnywhere = NAN;
/// Beyond these, formulas are drawn through the points alone, and uncoded lines not at all.
constexpr std::size_t kMostSmoothCurves = 24, kMostUncodedLines = 3;
constexpr std::size_t kMostCurvesWithAllBounds = 4;

constexpr std::array<const char*, 3> kLabels = {"BER", "FER", "packet loss"};
constexpr std::array<const char*, 3> kTitles = {"Bit error rate", "Frame error rate", "Packet loss"};

Estimate estimate_of(const PointResult& point, Measure measure) {
  return measure == kBer ? point.ber : measure == kFer ? point.fer : point.packet_loss.value_or(Estimate());
}

std::set<double> values_of(const Sweep& sweep) {
  std::set<double> values;
  for (const Curve* curve : sweep) values.insert(curve->values.begin(), curve->values.end());
  return values;
}

/// Whether a linear axis would crowd the smallest of these rising, positive values together.
bool crowds(const std::vector<double>& values) {
  constexpr double kWide = 8;
  if (values.size() < 2 || values.back() < kWide * values[0]) return false;
  return values.size() == 2 || values.back() - values[values.size() - 2] >= 3 * (values[1] - values[0]);
}

Axis axis_of(const Sweep& sweep) {
  const std::set<double> values = values_of(sweep);
  const bool crowded = crowds({values.upper_bound(0), values.end()});
  const bool whole = std::ranges::all_of(values, [](double value) { return value == std::round(value); });
  return {.label = label_of(sweep),
          .logarithmic = crowded && *values.begin() >= 0 && !is_decibels(sweep[0]->key),
          .whole_numbers = whole && !sweep[0]->of_channel};
}

void sort_by_x(std::vector<Sample>& samples) { std::ranges::sort(samples, {}, &Sample::x); }

/// Of several bounds in a row, from noisy to clean, the first says the most, and the rest would bury other curves.
void keep_first_bounds(std::vector<Sample>& samples) {
  const auto both_bounds = [](const Sample& a, const Sample& b) { return a.is_bound && b.is_bound; };
  samples.erase(std::unique(samples.begin(), samples.end(), both_bounds), samples.end());
}

std::vector<double> smooth_values(const Sweep& sweep, const Axis& axis) {
  const std::set<double> values = values_of(sweep);
  return spaced(axis.logarithmic ? *values.upper_bound(0) : *values.begin(), *values.rbegin(), kSmoothSamples,
                axis.logarithmic);
}

/// Nothing where the code or the channel needs a file.
std::optional<double> exact_rate(const PointResult& point, const std::string& channel_spec, Measure measure) {
  const auto channel = remake_channel(channel_spec, point.rate);
  if (!channel || measure == kPacketLoss) return std::nullopt;
  try {
    const ExactRates rates = make_code(point.code, channel.get(), Attachments())->exact_rates(*channel, 1);
    return measure == kBer ? rates.ber : rates.fer;
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

/// Through the points' exact values, and at `between` too if the formula at hand is the one that gave them.
std::vector<Sample> exact_curve(const Results& results, const Curve& curve, Measure measure,
                                const std::vector<double>& between) {
  std::vector<Sample> samples;
  for (std::size_t at = 0; at < curve.points.size(); ++at)
    if (const auto exact = estimate_of(results.points[curve.points[at]], measure).exact)
      samples.push_back({curve.values[at], *exact});
  const PointResult& point = results.points[curve.points[0]];
  if (samples.size() == curve.points.size() && exact_rate(point, point.channel, measure) == samples[0].y) {
    for (const double value : between)
      if (const auto exact = exact_rate(point, channel_at(curve, value), measure)) samples.push_back({value, *exact});
  }
  sort_by_x(samples);
  return samples;
}

void add_exact_curves(const Results& results, const Sweep& sweep, Measure measure, Chart& chart) {
  const bool smooth = sweep[0]->of_channel && sweep.size() <= kMostSmoothCurves;
  const std::vector<double> between = smooth ? smooth_values(sweep, chart.x) : std::vector<double>();
  for (int at = 0; at < std::ssize(sweep); ++at) {
    std::vector<Sample> samples = exact_curve(results, *sweep[at], measure, between);
    if (samples.size() < 2) continue;
    Series& measured = chart.series[at];
    if (samples.size() >= sweep[at]->points.size()) measured.line = Line::kNone;
    // Where estimates were declined or no error was seen, the formula is all that there is to see.
    const auto declined = [&](std::uint64_t index) { return !estimate_of(results.points[index], measure).value; };
    const bool backdrop =
        std::ranges::none_of(sweep[at]->points, declined) && !std::ranges::all_of(measured.samples, &Sample::is_bound);
    chart.series.push_back({"", std::move(samples), at, Form::kCurve, Line::kDashed, backdrop});
  }
  if (chart.series.size() > sweep.size()) chart.series.push_back({"exact", {}, kGrey, Form::kCurve, Line::kDashed});
}

void add_uncoded_lines(const Sweep& sweep, Chart& chart) {
  std::map<std::string, const Curve*> by_channel;
  for (const Curve* curve : sweep) by_channel.emplace(curve->channel, curve);
  for (const Curve* curve : sweep)
    if (curve->code == "none") by_channel.erase(curve->channel);
  if (by_channel.size() > kMostUncodedLines) return;

  const Scale across = Scale::across(chart);
  std::string name = "uncoded";
  for (const auto& [spec, curve] : by_channel) {
    Series line{.colour = kGrey, .form = Form::kCurve, .backdrop = true};
    for (const double value : spaced(across.first(), across.last(), kSmoothSamples, chart.x.logarithmic))
      if (const auto channel = remake_channel(channel_at(*curve, value), 1))
        line.samples.push_back({value, channel->error_chain().error_rate()});
    if (line.samples.empty()) continue;
    line.name = std::exchange(name, "");
    // Its top stays in view, as what the codes are to beat.
    chart.series.push_back(
        {.samples = {{kAnywhere, std::ranges::max(line.samples, {}, &Sample::y).y}}, .form = Form::kRoom});
    chart.series.push_back(std::move(line));
  }
}

/// The axis stretches to a limit, unless that would squeeze the curves into a corner.
void add_limits(const Sweep& sweep, Chart& chart) {
  constexpr double kReach = 1.5;
  const Scale across = Scale::across(chart);
  std::map<double, int> colours;
  for (int at = 0; at < std::ssize(sweep); ++at) {
    const std::optional<double> limit = sweep[at]->limit;
    if (!limit || across.place(*limit) < -kReach || across.place(*limit) > 1 + kReach) continue;
    if (!colours.emplace(*limit, at).second) colours[*limit] = kGrey;
  }
  for (const auto& [limit, colour] : colours)
    chart.series.push_back({"", {{.x = limit}}, colour, Form::kUpright, Line::kDotted});
  if (colours.empty()) return;
  chart.series.push_back({"Shannon limit", {}, kGrey, Form::kUpright, Line::kDotted});
  chart.caption += " A dotted line stands where the capacity equals a code's rate.";
}

void add_references(const std::vector<Reference>& references, Measure measure, int colour, Chart& chart) {
  for (const Reference& reference : references) {
    if (measure != (reference.of_frames ? kFer : kBer)) continue;
    Series series{.name = reference.name + " (reference)", .colour = colour++, .line = Line::kDotted};
    for (const auto& [value, rate] : reference.rates) series.samples.push_back({value, rate});
    chart.series.push_back(std::move(series));
  }
}

}  // namespace

std::vector<Sweep> sweeps_of(const Results& results) {
  std::vector<Sweep> sweeps;
  for (const Curve& curve : results.curves) {
    if (curve.points.empty()) continue;
    const auto same = std::ranges::find_if(sweeps, [&](const Sweep& sweep) {
      return sweep[0]->key == curve.key && sweep[0]->of_channel == curve.of_channel;
    });
    (same != sweeps.end() ? *same : sweeps.emplace_back()).push_back(&curve);
  }
  return sweeps;
}

std::vector<std::string> names_of(const Results& results, const Sweep& sweep) {
  std::vector<Setup> setups;
  for (const Curve* curve : sweep)
    setups.push_back({curve->code, curve->channel, setup_of(results.points[curve->points.front()]).assume});
  return names_of(setups);
}

std::string label_of(const Sweep& sweep) {
  const bool one_channel = std::ranges::adjacent_find(sweep, std::not_equal_to(), &Curve::channel) == sweep.end();
  return label_of(sweep[0]->key) + (one_channel ? " on " + sweep[0]->channel : "");
}

Chart measured_curves(const Results& results, const Sweep& sweep, Measure measure) {
  Chart chart{.title = fmt::format("{} against {}", kTitles[measure], label_of(sweep[0]->key)),
              .caption = "Bars are 95% intervals.",
              .x = axis_of(sweep),
              .y = {.label = kLabels[measure], .logarithmic = true}};
  const std::vector<std::string> names = names_of(results, sweep);
  const bool thins_bounds = sweep[0]->of_channel && sweep.size() > kMostCurvesWithAllBounds;
  std::size_t declined = 0;
  for (int at = 0; at < std::ssize(sweep); ++at) {
    const Curve& curve = *sweep[at];
    Series series{.colour = at};
    for (std::size_t index = 0; index < curve.points.size(); ++index)
      if (const auto sample = sample_of(curve.values[index], estimate_of(results.points[curve.points[index]], measure)))
        series.samples.push_back(*sample);
    declined += curve.points.size() - series.samples.size();
    if (thins_bounds) keep_first_bounds(series.samples);
    series.name = noting_absence(names[at], series);
    sort_by_x(series.samples);
    chart.series.push_back(std::move(series));
  }
  if (has_bounds(chart)) chart.caption += " Where no errors were seen, an arrow hangs from the upper bound.";
  if (has_bounds(chart) && thins_bounds) chart.caption += " Of several bounds in a row, the noisiest is shown.";
  if (declined > 0) chart.caption += fmt::format(" Points with no estimate have no mark: {} here.", declined);
  return chart;
}

Chart curve_plot(const Results& results, const Sweep& sweep, Measure measure,
                 const std::vector<Reference>& references) {
  Chart chart = measured_curves(results, sweep, measure);
  add_exact_curves(results, sweep, measure, chart);
  Series& swept = chart.series.emplace_back(Series{.form = Form::kRoom});
  for (const double value : values_of(sweep)) swept.samples.push_back({value, kAnywhere});
  add_references(references, measure, static_cast<int>(sweep.size()), chart);
  add_limits(sweep, chart);
  if (measure == kBer) add_uncoded_lines(sweep, chart);
  add_key_to_bounds(chart);
  return chart;
}

}  // namespace noisewire
