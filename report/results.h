#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/measure/measurement.h"
#include "common/support/version.h"

namespace noisewire {

// What every report is drawn from. docs/results.md explains each field, under the same names.

inline constexpr int kResultsFormat = 1;

/// A rate with its 95% interval. There is no value where the run cannot support one.
struct Estimate {
  std::optional<double> value, low, high, exact;
};

struct PacketResult {
  std::uint64_t bytes = 0, sent = 0, lost = 0, undetected = 0;
  std::optional<double> goodput;
};

struct Glimpse;

struct FileResult {
  std::string name, compression, sent_as = "bytes";
  std::optional<std::string> picture;
  std::uint64_t bytes = 0, bytes_wrong = 0;
  bool intact = false;
  double entropy = 0, bits_per_byte = 0;
  std::uint64_t payload_bits = 0, codebook_bits = 0, channel_uses = 0;
  std::optional<double> least_channel_uses;
  std::shared_ptr<const Glimpse> glimpse;  ///< For a page alone: it is not saved.
};

struct RareResult {
  double tilt = 0, effective_errors = 0;
};

/// A parameter of the channel, as a learning receiver found it and as it is. Either model may lack it.
struct LearnedValue {
  std::optional<double> estimate, actual;
};

struct LearnedResult {
  std::optional<LearnedValue> error_rate, esn0, p, r, good, bad;
};

struct PointResult {
  std::string code, channel, assume;
  std::uint64_t n = 0, k = 0, delay_bits = 0;
  double rate = 0, capacity = 0, capacity_interleaved = 0, ber_floor = 0;
  std::optional<double> capacity_uniform;     ///< Where equally likely inputs fall short of the capacity.
  std::optional<std::string> capacity_basis;  ///< Where the capacity comes from no formula.
  bool below_capacity = false;
  std::optional<double> share_of_capacity, esn0, ebn0;

  std::uint64_t info_bits = 0, bit_errors = 0, frames = 0, frame_errors = 0, frames_flagged = 0, frames_undetected = 0;
  std::uint64_t channel_bits = 0, channel_errors = 0;
  double raw_error_rate = 0;
  Estimate ber, fer;
  std::optional<double> mean_iterations;

  std::optional<Estimate> packet_loss;
  std::optional<PacketResult> packets;
  std::optional<FileResult> file;
  std::optional<RareResult> rare;
  std::optional<LearnedResult> learned;

  std::string stopped_by;
  double seconds = 0, bits_per_second = 0;
  std::optional<std::string> problem;
  std::optional<Detail> detail;
  std::optional<Checkpoint> checkpoint;
};

/// The points of a sweep that differ in one key alone.
struct Curve {
  std::string code, channel;  ///< Without the key.
  std::string key;
  bool of_channel = true;
  bool by_formula = true;             ///< Whether the channel's capacity has one.
  std::vector<std::uint64_t> points;  ///< Indices into `Results::points`.
  std::vector<double> values, skipped;
  std::optional<double> limit, crossing, gap, share_of_capacity;
  bool crossing_is_bound = false;
  std::optional<double> best;  ///< The value with the fewest errors, along a key of a channel with no formula.

  /// Whether the points run from noisy to clean, rather than in the order given.
  bool is_ordered() const { return of_channel && by_formula; }
};

struct Target {
  std::string measure = "ber";
  double value = 1e-5;
};

struct Results {
  int format = kResultsFormat;
  std::string version{kVersion};
  int revision = kSimulationRevision;
  std::uint64_t seed = 1;
  std::optional<std::string> command;
  std::vector<PointResult> points;
  std::vector<Curve> curves;
  Target target;
  std::optional<std::string> error;
};

}  // namespace noisewire
