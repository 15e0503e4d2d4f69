#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>

#include "common/measure/batch.h"
#include "common/measure/measurement.h"

namespace noisewire {

/// The first limit reached ends a point.
struct StopRule {
  std::optional<std::uint64_t> bits, errors;
  std::optional<double> seconds;
};

/// Owns one point: hands out batch numbers within a window, merges their tallies in order and applies the stop rule.
/// It ends at the first batch, in order, that meets the rule, so the counts do not depend on who ran which batch.
/// Any thread may call it.
class Coordinator {
 public:
  Coordinator(const Point& point, const StopRule& rule, const Checkpoint& from, std::size_t window);

  /// The next batch, or nothing if there is none for now.
  std::optional<BatchId> try_claim();
  /// Waits for room in the window; nothing once no batch is left. Call it with none of your own outstanding.
  std::optional<BatchId> claim();
  void deliver(std::uint64_t number, const Tally& tally);

  /// The file has no batch `number`.
  void end_of_file(std::uint64_t number);
  /// Ends the point at the batches merged so far.
  void interrupt();

  /// Whether the point has ended, waiting up to `patience` for it.
  bool wait_for_end(std::chrono::milliseconds patience);
  Measurement measurement() const;

 private:
  std::optional<BatchId> next_batch();
  BatchId batch(std::uint64_t number) const;
  void merge();
  StoppedBy reason_to_stop() const;
  bool running() const { return result_.stopped_by == StoppedBy::kRunning; }

  const Point& point_;
  const StopRule rule_;
  const std::size_t window_;
  const std::uint64_t most_blocks_;
  const double earlier_seconds_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

  mutable std::mutex mutex_;
  std::condition_variable room_, ended_;
  Measurement result_;
  std::uint64_t claimed_, merged_;
  std::uint64_t file_batches_ = UINT64_MAX;
  std::map<std::uint64_t, Tally> early_;
};

}  // namespace noisewire
