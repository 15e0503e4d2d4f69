#include "report/page/detail_plots.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "common/math/distributions.h"
#include "common/support/format.h"
#include "report/crossing.h"
#include "report/figures.h"
#include "report/page/series.h"
#include "report/table.h"

namespace noisewire {
namespace {

constexpr std::size_t kMostFlipPlots = 4, kMostIterationCurves = 7;

bool has_flips(const PointResult& point) { return point.detail && point.detail->stretches.size() > 1; }

double binomial_law(double trials, double hits, double chance) {
  if (chance >= 1) return hits == trials ? 1 : 0;
  return std::exp(log_choose(trials, hits) + hits * std::log(chance) + (trials - hits) * std::log1p(-chance));
}

Chart flip_plot(const PointResult& point) {
  constexpr double kBits = Detail::kStretchBits;
  const std::vector<std::uint64_t>& stretches = point.detail->stretches;
  const double total = std::accumulate(stretches.begin(), stretches.end(), 0.0);
  Series seen{.name = "seen", .form = Form::kBars};
  double mean = 0;
  for (std::size_t flips = 0; flips < stretches.size(); ++flips) {
    if (stretches[flips] == 0 && seen.samples.empty() && flips + 1 < stretches.size()) continue;
    const Sample& bar = seen.samples.emplace_back(Sample{static_cast<double>(flips), stretches[flips] / total});
    mean += bar.x * bar.y;
  }
  const double first = seen.samples.front().x, last = seen.samples.back().x;
  Series law{.name = "binomial law", .colour = 1, .backdrop = true};
  for (const Sample& bar : seen.samples) law.samples.push_back({bar.x, binomial_law(kBits, bar.x, mean / kBits)});
  if (last - first > 40) law.form = Form::kCurve;  // Marks would run together.

  const auto channel = remake_channel(point.channel, point.rate);
  const bool erases = channel && channel->output() == Observations::kErasableBits;
  return {.title = "Flips per stretch of bits",
          .caption = fmt::format("The first {} stretches, with {:.3g} flips on average. Independent flips follow the "
                                 "binomial law; bursts leave more stretches nearly clean, and more badly hit.{}",
                                 format_count(static_cast<std::uint64_t>(total)), mean,
                                 erases ? " An erased bit is guessed, so half of them flip." : ""),
          .x = {.label = fmt::format("flips in {} bits on {}", Detail::kStretchBits, point.channel),
                .whole_numbers = true,
                .min = first - 0.8,
                .max = last + 0.8},
          .y = {.label = "share of stretches", .logarithmic = true, .max = 1},
          .series = {std::move(seen), std::move(law)}};
}

}  // namespace

std::vector<Chart> flip_plots(const Results& results) {
  std::vector<Chart> charts;
  std::set<std::string> channels;
  const auto add = [&](const std::string& channel, const PointResult& point) {
    if (has_flips(point) && charts.size() < kMostFlipPlots && channels.insert(channel).second)
      charts.push_back(flip_plot(point));
  };
  for (const Curve& curve : results.curves)
    if (!curve.points.empty()) add(curve.channel, results.points[curve.points[(curve.points.size() - 1) / 2]]);
  for (const PointResult& point : points_on_no_curve(results)) add(point.channel, point);
  return charts;
}

std::optional<Chart> iteration_plot(const Results& results) {
  std::vector<const PointResult*> stepped;
  for (const PointResult& point : results.points)
    if (point.detail && point.detail->errors_after.size() > 1 && point.detail->errors_after[0] > 0)
      stepped.push_back(&point);
  if (stepped.empty()) return std::nullopt;

  Chart chart{.title = "Bit error rate after each iteration",
              .caption =
                  "From the first two million channel uses of a point. A curve ends where no errors are left "
                  "among them, or where every frame has stopped.",
              .x = {.label = "iterations", .whole_numbers = true},
              .y = {.label = "BER", .logarithmic = true}};
  const std::size_t shown = std::min(stepped.size(), kMostIterationCurves);
  std::vector<Setup> setups;
  for (std::size_t at = 0; at < shown; ++at) {
    const PointResult& point = *stepped[at * (stepped.size() - 1) / std::max<std::size_t>(shown - 1, 1)];
    setups.push_back(setup_of(point));
    Series& series = chart.series.emplace_back(Series{.colour = static_cast<int>(at)});
    for (std::size_t step = 0; step < point.detail->errors_after.size(); ++step)
      if (const double errors = point.detail->errors_after[step]; errors > 0)
        series.samples.push_back({step + 1.0, errors / point.detail->stepped_bits});
  }
  const bool one_code = std::ranges::adjacent_find(setups, std::not_equal_to(), &Setup::code) == setups.end();
  if (one_code) chart.x.label += " of " + names_of(std::vector{setups[0]})[0];
  const std::vector<std::string> names = names_of(setups);
  for (std::size_t at = 0; at < shown; ++at) chart.series[at].name = one_code ? setups[at].channel : names[at];
  if (shown < stepped.size()) chart.caption += fmt::format(" Of {} points, {} are shown.", stepped.size(), shown);
  return chart;
}

}  // namespace noisewire
