#pragma once

#include <algorithm>
#include <memory>
#include <random>
#include <span>

#include "common/measure/batch.h"
#include "common/measure/glimpse.h"
#include "common/measure/measurement.h"

namespace noisewire {

inline constexpr std::size_t kMaxThreads = 1024;

/// Huge batches get fewer threads, so that memory is bounded whatever the count of cores.
inline std::size_t threads_within_memory(std::size_t threads, std::size_t uses_each) {
  constexpr std::size_t kMemoryBudget = std::size_t{2} << 30, kBytesPerUse = 6;
  return std::clamp<std::size_t>(kMemoryBudget / kBytesPerUse / uses_each, 1, threads);
}

/// One thread's path through the channel and the receiver.
class Lane {
 public:
  virtual ~Lane() = default;

  /// The batches that follow belong to this point, which `lanes` lanes share. Numbers rise through a run.
  virtual void start_point(std::uint64_t number, const PointSpec& spec, std::size_t lanes) = 0;
  virtual void send(Batch& batch) = 0;
  /// The tally of the oldest batch that has not had one.
  virtual Tally receive() = 0;
};

/// Carries batches out and tallies back: over TCP, or within this process.
class Link {
 public:
  virtual ~Link() = default;

  /// Tells this run from others that meet at a channel or a receiver.
  std::uint64_t run_id() const { return run_id_; }

  /// How many lanes would keep every core along it busy.
  virtual std::size_t width() const = 0;
  /// How many batches a lane should have under way.
  virtual std::size_t depth() const = 0;
  /// The channel that it insists on, or empty if it serves any.
  virtual std::string own_channel() const { return {}; }
  /// The files that this channel's spec names.
  virtual Attachments own_attachments() const { return {}; }
  /// A name for its receiver's decoder command, or empty if it has none.
  virtual std::string own_decoder() const { return {}; }

  /// Opened on first use. One thread at a time uses a lane.
  virtual Lane& lane(std::size_t index) = 0;
  /// Makes every call that is waiting on it fail. Any thread may call this.
  virtual void abort() {}
  /// Ends the run, and has the receiver keep its file. Returns a glimpse for each point that asked for one.
  virtual std::vector<Glimpse> finish(std::span<const Measurement> measurements) = 0;

 private:
  std::uint64_t run_id_ = (std::uint64_t{std::random_device()()} << 32) | std::random_device()();
};

}  // namespace noisewire
