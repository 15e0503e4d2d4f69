#include "common/net/messages.h"

#include "common/net/connection.h"

namespace noisewire {
namespace {

void to_wire(const ErrorCount& count, proto::ErrorCount& wire) {
  wire.set_trials(count.trials);
  wire.set_errors(count.errors);
  wire.set_groups(count.groups);
  wire.set_groups_hit(count.groups_hit);
  wire.set_errors_squared(count.errors_squared);
  wire.set_errors_by_size(count.errors_by_size);
  wire.set_sizes_squared(count.sizes_squared);
}

ErrorCount from_wire(const proto::ErrorCount& wire) {
  if (wire.errors() > wire.trials()) throw BadInput("a tally has more errors than trials");
  return {wire.trials(),         wire.errors(),         wire.groups(),       wire.groups_hit(),
          wire.errors_squared(), wire.errors_by_size(), wire.sizes_squared()};
}

void to_wire(const PacketCount& count, proto::PacketCount& wire) {
  to_wire(count.lost, *wire.mutable_lost());
  wire.set_undetected(count.undetected);
  wire.set_ends_earlier(count.ends_earlier);
  wire.set_head_wrong(count.head.wrong);
  wire.set_head_flagged(count.head.flagged);
  wire.set_tail_wrong(count.tail.wrong);
  wire.set_tail_flagged(count.tail.flagged);
}

PacketCount from_wire(const proto::PacketCount& wire) {
  return {from_wire(wire.lost()),
          wire.undetected(),
          wire.ends_earlier(),
          {wire.head_wrong(), wire.head_flagged()},
          {wire.tail_wrong(), wire.tail_flagged()}};
}

void to_wire(const WeightedCount& count, proto::WeightedCount& wire) {
  wire.set_log_largest(count.log_largest);
  wire.set_frames(count.frames);
  wire.set_frames_squared(count.frames_squared);
  wire.set_bits(count.bits);
  wire.set_bits_squared(count.bits_squared);
}

WeightedCount from_wire(const proto::WeightedCount& wire) {
  return {wire.log_largest(), wire.frames(), wire.frames_squared(), wire.bits(), wire.bits_squared()};
}

void to_wire(const Detail& detail, proto::Detail& wire) {
  wire.mutable_stretches()->Add(detail.stretches.begin(), detail.stretches.end());
  wire.set_stepped_bits(detail.stepped_bits);
  wire.mutable_errors_after()->Add(detail.errors_after.begin(), detail.errors_after.end());
}

std::vector<std::uint64_t> counts_from(const auto& wire, std::size_t most) {
  if (static_cast<std::size_t>(wire.size()) > most) throw BadInput("a detail has more than {} counts", most);
  return {wire.begin(), wire.end()};
}

Detail from_wire(const proto::Detail& wire) {
  return {counts_from(wire.stretches(), Detail::kStretchBits + 1), wire.stepped_bits(),
          counts_from(wire.errors_after(), Detail::kMostIterations)};
}

void to_wire(const Learned& sums, proto::Learned& wire) {
  wire.set_uses(sums.uses);
  wire.set_error_rate(sums.error_rate);
  wire.set_esn0(sums.esn0);
  wire.set_bursty_uses(sums.bursty_uses);
  wire.set_to_bad(sums.to_bad);
  wire.set_to_good(sums.to_good);
  wire.set_good(sums.good);
  wire.set_bad(sums.bad);
}

Learned from_wire(const proto::Learned& wire) {
  return {wire.uses(),   wire.error_rate(), wire.esn0(), wire.bursty_uses(),
          wire.to_bad(), wire.to_good(),    wire.good(), wire.bad()};
}

}  // namespace

void to_wire(const PointSpec& spec, proto::Point& wire) {
  wire.set_code(spec.code);
  wire.set_channel(spec.channel);
  wire.set_assume(spec.assume);
  wire.set_k(spec.shape.k);
  wire.set_n(spec.shape.n);
  wire.set_block_frames(spec.shape.block_frames);
  wire.set_block_remainder(spec.shape.block_remainder);
  wire.set_seed(spec.seed);
  wire.set_packet_bytes(spec.packet_bytes);
  wire.set_detail(spec.detail);
  if (spec.tilt) wire.set_tilt(*spec.tilt);
  wire.set_signs_only(spec.signs_only);
  if (spec.file) to_wire(*spec.file, *wire.mutable_file());
}

PointSpec from_wire(const proto::Point& wire, const Attachments& attachments) {
  PointSpec spec{.code = wire.code(),
                 .channel = wire.channel(),
                 .assume = wire.assume(),
                 .shape = {wire.k(), wire.n(), wire.block_frames(), wire.block_remainder()},
                 .attachments = attachments,
                 .seed = wire.seed(),
                 .packet_bytes = wire.packet_bytes()};
  spec.detail = wire.detail();
  if (wire.has_tilt()) spec.tilt = wire.tilt();
  spec.signs_only = wire.signs_only();
  if (wire.has_file()) spec.file = from_wire(wire.file());
  return spec;
}

void to_wire(const Tally& tally, proto::Tally& wire) {
  to_wire(tally.bits, *wire.mutable_bits());
  to_wire(tally.frames, *wire.mutable_frames());
  wire.set_frames_flagged(tally.frames_flagged);
  wire.set_frames_undetected(tally.frames_undetected);
  wire.set_channel_bits(tally.channel_bits);
  wire.set_channel_errors(tally.channel_errors);
  wire.set_iterations(tally.iterations);
  wire.set_bytes_wrong(tally.bytes_wrong);
  to_wire(tally.packets, *wire.mutable_packets());
  to_wire(tally.weighted, *wire.mutable_weighted());
  wire.clear_detail();  // A reply is reused from batch to batch.
  if (tally.detail != Detail()) to_wire(tally.detail, *wire.mutable_detail());
  wire.clear_learned();
  if (tally.learned.uses > 0) to_wire(tally.learned, *wire.mutable_learned());
}

Tally from_wire(const proto::Tally& wire) {
  return {.bits = from_wire(wire.bits()),
          .frames = from_wire(wire.frames()),
          .frames_flagged = wire.frames_flagged(),
          .frames_undetected = wire.frames_undetected(),
          .channel_bits = wire.channel_bits(),
          .channel_errors = wire.channel_errors(),
          .iterations = wire.iterations(),
          .bytes_wrong = wire.bytes_wrong(),
          .packets = from_wire(wire.packets()),
          .weighted = from_wire(wire.weighted()),
          .detail = from_wire(wire.detail()),
          .learned = from_wire(wire.learned())};
}

void to_wire(const Measurement& measurement, proto::Measurement& wire) {
  to_wire(measurement.spec, *wire.mutable_point());
  to_wire(measurement.tally, *wire.mutable_tally());
  wire.set_stopped_by(static_cast<proto::Measurement::StoppedBy>(measurement.stopped_by));
  wire.set_seconds(measurement.checkpoint.seconds);
  if (measurement.file) {
    proto::FileFacts& file = *wire.mutable_file();
    file.set_name(measurement.file->name);
    file.set_entropy(measurement.file->entropy);
    file.set_payload_bits(measurement.file->payload_bits);
    file.set_codebook_bits(measurement.file->codebook_bits);
  }
}

Measurement from_wire(const proto::Measurement& wire, const Attachments& attachments) {
  if (!proto::Measurement::StoppedBy_IsValid(wire.stopped_by()))
    throw BadInput("a point stopped for an unknown reason");
  Measurement measurement{.spec = from_wire(wire.point(), attachments),
                          .tally = from_wire(wire.tally()),
                          .stopped_by = static_cast<StoppedBy>(wire.stopped_by()),
                          .checkpoint = {.seconds = wire.seconds()}};
  if (const auto& file = wire.file(); measurement.spec.file)
    measurement.file = FileFacts{file.name(), file.entropy(), file.payload_bits(), file.codebook_bits()};
  return measurement;
}

void attach_new(const Attachments& attachments, Attachments& sent, WireAttachments& wire) {
  for (const auto& [path, attachment] : attachments.held()) {
    if (sent.held().contains(path)) continue;
    sent.add(path, attachment);
    proto::Attachment& added = *wire.Add();
    added.set_path(path);
    added.set_contents(attachment->text);
  }
}

void keep_attached(const WireAttachments& wire, Attachments& kept) {
  for (const proto::Attachment& one : wire) kept.add(one.path(), std::make_shared<Attachment>(one.contents()));
  std::uint64_t bytes = 0;
  for (const auto& [path, attachment] : kept.held())
    bytes += sizeof(Attachment) + path.size() + attachment->text.size();
  if (bytes > kMaxMessageBytes)
    throw BadInput("the files that a run's specs name may have {} MiB in all", kMaxAttachmentBytes >> 20);
}

Message to_message(const Batch& batch) {
  Message message{.payload = batch.payload, .clean = batch.clean};
  proto::Batch& wire = *message.envelope.mutable_batch();
  wire.set_number(batch.id.number);
  wire.set_blocks(batch.id.blocks);
  for (const ChunkHeader& header : batch.chunks) {
    proto::ChunkHeader& chunk = *wire.add_chunks();
    chunk.set_payload_bytes(header.payload_bytes);
    chunk.set_index(header.index);
    chunk.set_checksum(header.checksum);
  }
  wire.set_channel_errors(batch.channel_errors);
  wire.mutable_stretches()->Add(batch.stretches.begin(), batch.stretches.end());
  wire.mutable_log_weights()->Add(batch.log_weights.begin(), batch.log_weights.end());
  return message;
}

std::size_t BatchReader::payload_bytes(std::uint64_t blocks) const {
  return Observations::bytes_needed(side_ == kAfterChannel ? point_.channel->output() : Observations::kBits,
                                    blocks * point_.spec.shape.block_channel_bits());
}

std::size_t BatchReader::clean_bytes(std::uint64_t blocks) const {
  return bytes_for(blocks * point_.spec.shape.block_info_bits());
}

std::size_t BatchReader::weights(std::uint64_t blocks) const {
  return point_.spec.tilt && side_ == kAfterChannel ? blocks : 0;
}

std::size_t BatchReader::longest_message() const {
  const std::uint64_t blocks = point_.plan.most_blocks();
  return kMaxMessageBytes + payload_bytes(blocks) + clean_bytes(blocks) + sizeof(double) * weights(blocks);
}

Batch BatchReader::read(const Message& message) {
  const proto::Batch& wire = message.envelope.batch();
  Batch batch{.id = {wire.number(), wire.blocks()},
              .payload = message.payload,
              .clean = message.clean,
              .channel_errors = wire.channel_errors(),
              .stretches = counts_from(wire.stretches(), Detail::kStretchBits + 1),
              .log_weights = {wire.log_weights().begin(), wire.log_weights().end()}};
  const auto [number, blocks] = batch.id;
  if (number < least_number_ || number >= BatchPlan::kMaxBatches)
    throw BadInput("batch {} is repeated or out of range", number);
  least_number_ = number + 1;
  if (blocks == 0 || blocks > point_.plan.blocks_in(number))
    throw BadInput("batch {} has {} blocks; it may have 1 to {}", number, blocks, point_.plan.blocks_in(number));
  const bool has_clean = point_.spec.file || !batch.clean.empty();
  if (batch.payload.size() != payload_bytes(blocks) || (has_clean && batch.clean.size() != clean_bytes(blocks)) ||
      batch.log_weights.size() != weights(blocks)) {
    throw BadInput("batch {} should have {} bytes of payload, {} clean ones and {} weights", number,
                   payload_bytes(blocks), clean_bytes(blocks), weights(blocks));
  }
  for (const proto::ChunkHeader& chunk : wire.chunks())
    batch.chunks.push_back({chunk.payload_bytes(), chunk.index(), chunk.checksum()});
  return batch;
}

}  // namespace noisewire
