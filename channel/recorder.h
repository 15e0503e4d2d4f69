#pragma once

#include <atomic>
#include <mutex>

#include "common/measure/measurement.h"
#include "common/support/output_file.h"

namespace noisewire {

/// The raw errors of one point, written as a trace. Any thread may add to it.
class Recording {
 public:
  explicit Recording(const std::filesystem::path& path) : file_(path) {}

  /// One thread's working space.
  struct Scratch {
    BitBuffer marks;
    Buffer<std::uint8_t> text;
  };

  void add(std::uint64_t first_use, ConstBits sent, Observations seen, Scratch& scratch);
  /// Keeps the uses that the run counted, without those that were under way when it stopped.
  void commit(std::uint64_t uses);

 private:
  OutputFile file_;
  std::atomic<bool> has_start_ = false;
};

/// Records one run. Each point takes the place of the one before, and the file appears when the run ends.
class Recorder {
 public:
  /// With no path, nothing is recorded.
  explicit Recorder(std::optional<std::filesystem::path> path) : path_(std::move(path)) {}

  /// The recording that the lanes of this point share, or null.
  std::shared_ptr<Recording> point(std::uint64_t number);
  /// `uses` were counted at the last point.
  void finish(std::uint64_t uses);

 private:
  const std::optional<std::filesystem::path> path_;
  std::mutex mutex_;
  std::uint64_t number_ = 0;
  std::shared_ptr<Recording> latest_;
};

}  // namespace noisewire
