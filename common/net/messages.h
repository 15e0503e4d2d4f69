#pragma once

#include "common/measure/batch.h"
#include "common/measure/measurement.h"
#include "common/net/file_messages.h"
#include "common/net/framing.h"

namespace noisewire {

// Between the simulation's types and the wire's.

using WireAttachments = google::protobuf::RepeatedPtrField<proto::Attachment>;

void to_wire(const PointSpec& spec, proto::Point& wire);
PointSpec from_wire(const proto::Point& wire, const Attachments& attachments);

void to_wire(const Tally& tally, proto::Tally& wire);
Tally from_wire(const proto::Tally& wire);

void to_wire(const Measurement& measurement, proto::Measurement& wire);
Measurement from_wire(const proto::Measurement& wire, const Attachments& attachments);

/// Adds to `wire` those that are not yet in `sent`, and notes them there.
void attach_new(const Attachments& attachments, Attachments& sent, WireAttachments& wire);
/// Throws BadInput past the limit on their size.
void keep_attached(const WireAttachments& wire, Attachments& kept);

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
