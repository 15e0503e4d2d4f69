#include "report/page/rate_plots.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "common/theory/finite_length.h"
#include "common/theory/shannon.h"
#include "report/crossing.h"
#include "report/figures.h"
#include "report/page/scale.h"
#include "report/table.h"

namespace noisewire {
namespace {

constexpr int kBoundarySamples = 200, kLimitSamples = 60;
constexpr std::size_t kMostBoundaries = 4;
/// Below this length the normal approximation says little.
constexpr std::uint64_t kLeastLimitLength = 100;

/// Points that share a colour: one code, or a sweep over a code's key.
struct Entry {
  Setup setup;
  std::vector<PointResult> points;
};

Entry entry_of(const PointResult& point) { return {setup_of(point), {point}}; }

std::vector<Entry> at_most_telling_noise(const Results& results) {
  std::map<std::string, int> with_errors;
  for (const PointResult& point : results.points) with_errors[point.channel] += point.ber.value > 0 ? 1 : 0;
  const auto telling = [&](const PointResult& point) { return std::pair(with_errors[point.channel], point.capacity); };
  const std::string channel = std::ranges::max_element(results.points, {}, telling)->channel;
  std::vector<Entry> entries;
  for (const PointResult& point : results.points)
    if (point.channel == channel) entries.push_back(entry_of(point));
  return entries;
}

std::vector<Entry> entries_of(const Results& results) {
  std::vector<Entry> entries;
  for (const Curve& curve : results.curves) {
    if (curve.of_channel || curve.points.empty()) continue;
    Entry& entry = entries.emplace_back(Entry{{curve.code, curve.channel}});
    for (const std::uint64_t index : curve.points) entry.points.push_back(results.points[index]);
  }
  for (const PointResult& point : points_on_no_curve(results)) entries.push_back(entry_of(point));
  return entries.empty() ? at_most_telling_noise(results) : entries;
}

Series out_of_reach(const PointResult& point, std::string name, int colour) {
  Series region{std::move(name), {}, colour, Form::kShadeBelow, Line::kSolid, true};
  for (const double rate : spaced(1e-3, 1, kBoundarySamples, false)) {
    // At a given Eb/N0, a lower rate leaves each use less energy.
    const auto channel = point.ebn0 ? remake_channel(point.channel, rate) : nullptr;
    region.samples.push_back({rate, ber_floor(rate, channel ? channel->capacity() : point.capacity)});
  }
  return region;
}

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

Chart rate_plane(const Results& results) {
  const std::vector<Entry> entries = entries_of(results);
  std::vector<Setup> setups;
  std::map<std::string, int> first_on_channel;
  for (const Entry& entry : entries) {
    first_on_channel.emplace(entry.setup.channel, static_cast<int>(setups.size()));
    setups.push_back(entry.setup);
  }
  const bool one_channel = first_on_channel.size() == 1;
  Chart chart{.title = "Rate against bit error rate",
              .caption = "A better code lies lower and further right. Bars are 95% intervals.",
              .x = {.label = one_channel ? "rate on " + setups[0].channel : "rate", .min = 0, .max = 1},
              .y = {.label = "BER", .logarithmic = true, .max = 1}};

  const std::vector<std::string> names = names_of(setups);
  for (int at = 0; at < std::ssize(entries); ++at) {
    Series series{.colour = at, .line = Line::kNone};
    for (const PointResult& point : entries[at].points)
      if (const auto sample = sample_of(point.rate, point.ber)) series.samples.push_back(*sample);
    series.name = noting_absence(names[at], series);
    chart.series.push_back(std::move(series));
  }
  add_key_to_bounds(chart);
  if (const PointResult& point = entries[0].points[0]; one_channel && !point.ebn0)
    chart.caption += " The capacity is " + format_fixed(point.capacity, 4) + ".";
  if (first_on_channel.size() > kMostBoundaries) return chart;
  Series room{.form = Form::kRoom};
  for (const auto& [channel, at] : first_on_channel) {
    chart.series.push_back(out_of_reach(
        entries[at].points[0], one_channel ? "out of reach" : "out of reach on " + channel, one_channel ? kGrey : at));
    room.samples.push_back({1, chart.series.back().samples.back().y / 4});
  }
  chart.series.push_back(std::move(room));
  const bool estimated =
      std::ranges::any_of(entries, [](const Entry& entry) { return entry.points[0].capacity_basis.has_value(); });
  chart.caption += estimated ? " The shading is only a guide, since a capacity here is fitted or measured."
                             : " By Shannon's theorem, no code can enter a shaded region.";
  return chart;
}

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
