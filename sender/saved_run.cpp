#include "sender/saved_run.h"

#include <algorithm>
#include <map>
#include <set>

#include "common/support/output_file.h"
#include "report/json.h"

namespace noisewire {
namespace {

constexpr auto kSavePeriod = std::chrono::seconds(2);

using PointName = std::pair<std::string, std::string>;

/// How the saved run differs from the experiment, if it does. More points or higher limits are no difference.
std::optional<std::string> difference(const Results& saved, const Experiment& experiment) {
  if (saved.revision != kSimulationRevision) {
    return fmt::format("it is from revision {} of the simulation (Noisewire {}), and this is revision {}",
                       saved.revision, saved.version, kSimulationRevision);
  }
  if (saved.seed != experiment.seed) return fmt::format("its seed is {}, not {}", saved.seed, experiment.seed);
  std::map<PointName, const PointSpec*> planned;
  for (const PlannedPoint& point : experiment.plan.points) planned[{point.spec.code, point.spec.channel}] = &point.spec;
  const std::uint64_t packet_bytes = experiment.plan.points[0].spec.packet_bytes;
  for (const PointResult& point : saved.points) {
    const auto same = planned.find({point.code, point.channel});
    // What is assumed can change a code's defaults, and is then the cause to name.
    const PointSpec& counterpart = same != planned.end() ? *same->second : experiment.plan.points[0].spec;
    if ((point.assume == point.channel ? "" : point.assume) != counterpart.assume)
      return fmt::format("its receiver assumes {}, not {}", point.assume, counterpart.assumption());
    if (same == planned.end())
      return fmt::format("it has the code {} on the channel {}, which this run has not", point.code, point.channel);
    if (!point.checkpoint) return "it was not written by --save, so it cannot be continued";
    if (const std::uint64_t bytes = point.packets.value_or(PacketResult()).bytes; bytes != packet_bytes)
      return fmt::format("its --packet-bytes is {}, not {}", bytes, packet_bytes);
    if (point.rare.has_value() != experiment.rare)
      return fmt::format("it was run {} --rare", point.rare ? "with" : "without");
    const Checkpoint& checkpoint = *point.checkpoint;
    const Point made(counterpart);
    if (checkpoint.batches > BatchPlan::kMaxBatches ||
        checkpoint.tally.bits.trials != made.plan.first_block(checkpoint.batches) * made.spec.shape.block_info_bits())
      return fmt::format("its checkpoint of {} on {} is damaged", point.code, point.channel);
  }
  return std::nullopt;
}

}  // namespace

SavedRun::SavedRun(const Experiment& experiment) : path_(experiment.save.value()) {
  std::error_code missing;
  if (std::filesystem::file_size(path_, missing) == 0 || missing) return;
  earlier_ = read_results(path_);
  if (const auto differs = difference(earlier_, experiment))
    throw BadInput("{} belongs to another experiment: {}; choose another file for --save", path_, *differs);
}

const PointResult* SavedRun::find(const PointSpec& spec) const {
  const auto found = std::ranges::find_if(earlier_.points, [&](const PointResult& point) {
    return point.code == spec.code && point.channel == spec.channel;
  });
  return found == earlier_.points.end() ? nullptr : &*found;
}

bool SavedRun::due() const { return std::chrono::steady_clock::now() - written_ >= kSavePeriod; }

void SavedRun::write(Results results) {
  std::set<PointName> reached;
  for (const PointResult& point : results.points) reached.emplace(point.code, point.channel);
  for (const PointResult& point : earlier_.points)
    if (!reached.contains({point.code, point.channel})) results.points.push_back(point);
  write_whole_file(path_, to_json(std::move(results), JsonLayout::kIndented));
  written_ = std::chrono::steady_clock::now();
}

}  // namespace noisewire
