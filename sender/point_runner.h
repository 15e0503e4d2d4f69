#pragma once

#include <functional>

#include "common/measure/coordinator.h"
#include "common/measure/link.h"
#include "sender/source_file.h"

namespace noisewire {

/// One point to run.
struct PointJob {
  PointSpec spec;
  StopRule rule;
  Checkpoint from;
  const SourceFile* file = nullptr;
  /// Called several times a second while it runs, and at its end even if the link fails.
  std::function<void(const Measurement&)> watch;
};

/// Runs points over a link, with one thread for each lane.
class PointRunner {
 public:
  /// With no `threads`, as many as the link can use.
  PointRunner(Link& link, std::optional<std::size_t> threads);

  /// An interrupt ends the point with what it has so far.
  Measurement run(const PointJob& job);

 private:
  Link& link_;
  std::size_t threads_;
  std::uint64_t points_started_ = 0;
};

}  // namespace noisewire
