#pragma once

#include <functional>

#include "common/foreign/coprocess.h"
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
  std::optional<UserCommand> encoder;
  /// Called several times a second while it runs, and at its end even if the link fails.
  std::function<void(const Measurement&)> watch;
};

/// Carries a coordinator's batches out.
class PointRunner {
 public:
  virtual ~PointRunner() = default;

  /// An interrupt ends the point with what it has so far.
  virtual Measurement run(const PointJob& job) = 0;
  /// Ends the run, as `Link::finish` does.
  virtual std::vector<Glimpse> finish(std::span<const Measurement> measurements) = 0;
};

}  // namespace noisewire
