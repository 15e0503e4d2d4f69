#include "report/page/plots.h"

#include <algorithm>
#include <map>

#include "common/support/format.h"
#include "report/page/curve_plots.h"
#include "report/page/detail_plots.h"
#include "report/page/rate_plane.h"
#include "report/page/survival_plot.h"

namespace noisewire {

std::vector<Plot> plots_of(const Results& results, const std::vector<Reference>& references) {
  std::vector<Plot> plots;
  std::map<std::string, int> uses;
  const auto add = [&](const std::string& name, std::optional<Chart> chart) {
    if (chart) plots.push_back({++uses[name] == 1 ? name : fmt::format("{}-{}", name, uses[name]), std::move(*chart)});
  };
  const auto any_point = [&](const auto& holds) { return std::ranges::any_of(results.points, holds); };
  const bool frames_differ = any_point([](const PointResult& point) { return point.k > 1; }) ||
                             std::ranges::any_of(references, &Reference::of_frames);

  std::vector<Reference> unplaced = references;
  for (const Sweep& sweep : sweeps_of(results)) {
    add("ber", curve_plot(results, sweep, kBer, unplaced));
    if (frames_differ) add("fer", curve_plot(results, sweep, kFer, unplaced));
    if (any_point([](const PointResult& point) { return point.packet_loss.has_value(); }))
      add("packets", curve_plot(results, sweep, kPacketLoss, {}));
    add("survival", survival_plot(results, sweep));
    unplaced.clear();
  }
  if (!results.points.empty()) add("plane", rate_plane(results));
  add("iterations", iteration_plot(results));
  for (Chart& chart : flip_plots(results)) add("flips", std::move(chart));
  return plots;
}

}  // namespace noisewire
