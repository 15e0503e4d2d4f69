#include "report/page/rate_plane.h"

#include <algorithm>
#include <map>

#include "common/theory/shannon.h"
#include "report/crossing.h"
#include "report/figures.h"
#include "report/page/series.h"
#include "report/table.h"

namespace noisewire {
namespace {

constexpr int kBoundarySamples = 200;
constexpr std::size_t kMostBoundaries = 4;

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

}  // namespace noisewire
