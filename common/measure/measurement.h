#pragma once

#include <optional>
#include <string_view>

#include "common/measure/point.h"
#include "common/measure/tally.h"

namespace noisewire {

enum class StoppedBy { kRunning, kBits, kErrors, kSeconds, kFile, kInterrupt, kPilot, kTrace };

std::string_view name_of(StoppedBy reason);

/// Where a point can be taken up again: after a whole number of whole batches.
struct Checkpoint {
  std::uint64_t batches = 0;
  Tally tally;
  double seconds = 0;
};

/// What only the sender knows of a file.
struct FileFacts {
  std::string name;
  double entropy = 0;  ///< Bits per byte.
  std::uint64_t payload_bits = 0;
  std::uint64_t codebook_bits = 0;  ///< All that travels clean to decode it.
  std::uint64_t bytes_sent = 0;     ///< So far.
};

/// A point and what was counted on it.
struct Measurement {
  PointSpec spec;
  Tally tally;  ///< The checkpoint's, and a last batch that a limit cut short.
  StoppedBy stopped_by = StoppedBy::kRunning;
  Checkpoint checkpoint;
  std::optional<FileFacts> file;

  /// What a limit on errors counts: frame errors, or under importance sampling what they are worth.
  double errors() const {
    return spec.tilt ? tally.weighted.effective_errors() : static_cast<double>(tally.frames.errors);
  }
};

}  // namespace noisewire
