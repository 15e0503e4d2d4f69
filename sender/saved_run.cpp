#include "sender/saved_run.h"

#include <map>
#include <set>

#include "common/support/output_file.h"
#include "report/json.h"

namespace noisewire {
namespace {

constexpr auto kSavePeriod = std::chrono::seconds(2);

/// Of a `PointSpec` or a `PointResult`.
std::string name_of_point(const auto& point) {
  return without_paths(point.code) + " on " + without_paths(point.channel);
}

/// How the saved run differs from the experiment, if it does. More points or higher limits are no difference.
std::optional<std::string> difference(const Results& saved, const Experiment& experiment) {
  if (saved.revision != kSimulationRevision) {
    return fmt::format("it is from revision {} of the simulation (Noisewire {}), and this is revision {}",
                       saved.revision, saved.version, kSimulationRevision);
  }
  if (saved.seed != experiment.seed) return fmt::format("its seed is {}, not {}", saved.seed, experiment.seed);
  std::map<std::string, const PointSpec*> planned;
  for (const PlannedPoint& point : experiment.plan.points) planned[name_of_point(point.spec)] = &point.spec;
  const std::uint64_t packet_bytes = experiment.plan.points[0].spec.packet_bytes;
  for (const PointResult& point : saved.points) {
    const auto same = planned.find(name_of_point(point));
    // What is assumed can change a code's defaults, and is then the cause to name.
    const PointSpec& counterpart = same != planned.end() ? *same->second : experiment.plan.points[0].spec;
    if (without_paths(point.assume == point.channel ? "" : point.assume) != without_paths(counterpart.assume))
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

SavedRun::SavedRun(const Experiment& experiment) : path_(experiment.save.value()), plan_(experiment.plan) {
  std::error_code missing;
  if (std::filesystem::file_size(path_, missing) == 0 || missing) return;
  const Results saved = read_results(path_);
  if (const auto differs = difference(saved, experiment))
    throw BadInput("{} belongs to another experiment: {}; choose another file for --save", path_, *differs);
  for (const PointResult& point : saved.points) earlier_.emplace(name_of_point(point), point);
}

const PointResult* SavedRun::find(const PointSpec& spec) const {
  const auto found = earlier_.find(name_of_point(spec));
  return found == earlier_.end() ? nullptr : &found->second;
}

bool SavedRun::due() const { return std::chrono::steady_clock::now() - written_ >= kSavePeriod; }

void SavedRun::write(Results results) {
  std::set<std::string> reached;
  for (PointResult& point : results.points) {
    const auto earlier = earlier_.find(*reached.insert(name_of_point(point)).first);
    if (earlier != earlier_.end() && earlier->second.info_bits > point.info_bits) point = earlier->second;
  }
  for (const PlannedPoint& planned : plan_.points) {
    const PointResult* earlier = find(planned.spec);
    if (earlier != nullptr && reached.insert(name_of_point(planned.spec)).second) planned.add_to(results) = *earlier;
  }
  write_whole_file(path_, to_json(std::move(results), JsonLayout::kIndented));
  written_ = std::chrono::steady_clock::now();
}

}  // namespace noisewire
