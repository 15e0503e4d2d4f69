#include "report/page/survival_plot.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "common/support/format.h"
#include "common/theory/finite_length.h"
#include "report/crossing.h"
#include "report/figures.h"
#include "report/page/scale.h"

namespace noisewire {
namespace {

constexpr int kLimitSamples = 60;
/// Below this length the normal approximation says little.
constexpr std::uint64_t kLeastLimitLength = 100;

/// A limit on the rate, at each level of noise along an axis.
template <typename Limit>
std::vector<Sample> limit_along(const Curve& curve, const Chart& chart, const Limit& most_rate) {
  // Eb/N0 depends on the rate, so go along Es/N0, which is Eb/N0 at rate 1, and convert.
  const bool per_bit = curve.key == "ebn0";
  const Scale across = Scale::across(chart);
  const double first = per_bit ? -20 : across.first();
  std::vector<Sample> samples;
  for (const double value : spaced(first, across.last(), kLimitSamples, chart.x.logarithmic)) {
    const auto channel = remake_channel(channel_at(curve, value), 1);
    const std::optional<double> rate = channel ? most_rate(*channel) : std::nullopt;
    if (rate > 0) samples.push_back({per_bit ? value - 10 * std::log10(*rate) : value, *rate});
  }
  // The approximation turns back at the lowest rates, where it fails.
  if (per_bit) samples.erase(samples.begin(), std::ranges::min_element(samples, {}, &Sample::x));
  return samples;
}

void add_capacity(const Curve& curve, Chart& chart) {
  std::vector<Sample> samples =
      limit_along(curve, chart, [](const ChannelModel& channel) { return std::optional(channel.capacity()); });
  if (samples.empty()) return;
  if (curve.key == "ebn0") samples.insert(samples.begin(), {{-100, 0}, {samples[0].x, 0}});
  chart.series.push_back({"above capacity", std::move(samples), kGrey, Form::kShadeAbove, Line::kSolid, true});
}

/// For the longest frame, and for the shortest that the approximation suits if that is much shorter.
void add_finite_length_limits(const Curve& curve, const std::set<std::uint64_t>& lengths, double fer, Chart& chart) {
  if (lengths.empty() || fer >= 1 || fer < kMinBoundFer) return;
  const std::size_t before = chart.series.size();
  const auto add = [&](std::uint64_t length, Line line) {
    std::vector<Sample> samples = limit_along(curve, chart, [&](const ChannelModel& channel) {
      const std::optional<double> bits = finite_length(channel, length, fer).normal_bits;
      return bits ? std::optional(*bits / static_cast<double>(length)) : std::nullopt;
    });
    if (!samples.empty())
      chart.series.push_back(
          {"limit at n = " + format_count(length), std::move(samples), kGrey, Form::kCurve, line, true});
  };
  add(*lengths.rbegin(), Line::kDashed);
  if (*lengths.rbegin() >= 2 * *lengths.begin()) add(*lengths.begin(), Line::kDotted);
  if (chart.series.size() > before)
    chart.caption += fmt::format(" A limit at length n is the normal approximation to the best rate at FER {:g}.", fer);
}

}  // namespace

std::optional<Chart> survival_plot(const Results& results, const Sweep& sweep) {
  const auto crosses = [](const Curve* curve) { return curve->of_channel && curve->crossing; };
  const auto first = std::ranges::find_if(sweep, crosses);
  if (first == sweep.end()) return std::nullopt;
  const Curve& leader = **first;

  const bool by_ber = results.target.measure == "ber";
  const std::string goal = fmt::format("{} {:g}", by_ber ? "BER" : "FER", results.target.value);
  Chart chart{.title = "Rate against the noise that each code survives",
              .caption = "Each mark is where a code's curve crosses " + goal + ".",
              .x = {.label = label_of(Sweep{&leader}) + " at " + goal},
              .y = {.label = "rate", .min = 0, .max = 1}};
  const std::vector<std::string> names = names_of(results, sweep);
  std::set<std::uint64_t> lengths;
  std::set<double> levels;
  std::vector<Sample> limits;
  for (int at = 0; at < std::ssize(sweep); ++at) {
    const Curve& curve = *sweep[at];
    if (!crosses(&curve) || curve.channel != leader.channel) continue;
    const PointResult& point = results.points[curve.points[0]];
    chart.series.push_back({.name = names[at] + (curve.crossing_is_bound ? " (or better)" : ""),
                            .samples = {{*curve.crossing, point.rate}},
                            .colour = at,
                            .line = Line::kNone});
    levels.insert(*curve.crossing);
    if (curve.limit) limits.push_back({*curve.limit, point.rate});
    if (point.n >= kLeastLimitLength) lengths.insert(std::min(point.n, kMaxBoundLength));
  }
  if (chart.series.size() < 2) return std::nullopt;

  chart.x.logarithmic = !is_decibels(leader.key) && *levels.begin() > 0 && *levels.rbegin() >= 10 * *levels.begin();
  chart.series.push_back({.samples = std::move(limits), .form = Form::kRoom});
  add_capacity(leader, chart);
  add_finite_length_limits(leader, lengths, results.target.value, chart);
  if (by_ber && !lengths.empty()) chart.caption += " That BER is an easier goal than that FER, so a code may pass it.";
  return chart;
}

}  // namespace noisewire
