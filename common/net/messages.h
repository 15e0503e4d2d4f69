#pragma once

#include "common/measure/batch.h"
#include "common/measure/measurement.h"
#include "common/net/framing.h"

namespace noisewire {

// Between the simulation's types and the wire's.

void to_wire(const PointSpec& spec, proto::Point& wire);
PointSpec from_wire(const proto::Point& wire);

void to_wire(const Tally& tally, proto::Tally& wire);
Tally from_wire(const proto::Tally& wire);

void to_wire(const Measurement& measurement, proto::Measurement& wire);
Measurement from_wire(const proto::Measurement& wire);

Message to_message(const Batch& batch);

/// Reads the batches of one point from one connection, and refuses any that does not fit the point.
class BatchReader {
 public:
  enum Side { kBeforeChannel, kAfterChannel };

  BatchReader(const Point& point, Side side) : point_(point), side_(side) {}

  std::size_t longest_message() const;
  /// Throws BadInput.
  Batch read(const Message& message);

 private:
  std::size_t payload_bytes(std::uint64_t blocks) const;
  std::size_t clean_bytes(std::uint64_t blocks) const;
  std::size_t weights(std::uint64_t blocks) const;

  const Point& point_;
  Side side_;
  std::uint64_t least_number_ = 0;
};

}  // namespace noisewire
