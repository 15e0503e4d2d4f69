#include "receiver/scorer.h"

#include <algorithm>
#include <cmath>

#include "common/bits/bit_ops.h"

namespace noisewire {
namespace {

/// Enough for a variance from the first batch on, and few enough to cost nothing.
constexpr std::size_t kGroupsPerBatch = 32;
/// Groups this many times the channel's memory understate the variance by about 3%.
constexpr double kMemoriesPerGroup = 32;
/// A packet can share a frame with the next group's first, so groups of packets are longer.
constexpr std::size_t kGroupsPerPacketGroup = 8;

std::size_t least_group_blocks(const Point& point) {
  const double uses = kMemoriesPerGroup * point.channel->error_chain().memory();
  const double blocks = std::ceil(uses / static_cast<double>(point.spec.shape.block_channel_bits()));
  return static_cast<std::size_t>(std::clamp(blocks, 1.0, static_cast<double>(point.plan.most_blocks())));
}

}  // namespace

Scorer::Scorer(const Point& point)
    : point_(point), marker_(point.spec.shape.k), least_group_blocks_(least_group_blocks(point)) {}

ConstBits Scorer::truth_of(const Batch& batch) {
  const Bits drawn = wrong_bits_.take(batch.id.blocks * point_.spec.shape.block_info_bits());
  if (!batch.clean.empty()) return {batch.clean.data(), drawn.size};
  point_.draw_data(batch.id.number, drawn);
  return drawn;
}

Tally Scorer::score(const Batch& batch, const Decoded& decoded) {
  const Shape& shape = point_.spec.shape;
  const Bits wrong_bits = wrong_bits_.take(decoded.info.size);
  xor_bits(truth_of(batch), decoded.info, wrong_bits);
  const ConstBits wrong_frames = marker_.mark(wrong_bits, wrong_frames_.take(decoded.flags.size));

  const std::size_t groups = std::clamp<std::size_t>(batch.id.blocks / least_group_blocks_, 1, kGroupsPerBatch);
  const std::size_t group_frames = divide_up(batch.id.blocks, groups) * shape.block_frames;
  Tally tally{.bits = count_in_groups(wrong_bits, group_frames * shape.k),
              .frames_flagged = count_ones(decoded.flags),
              .channel_bits = batch.id.blocks * shape.block_channel_bits(),
              .channel_errors = batch.channel_errors,
              .iterations = decoded.iterations};
  tally.detail.stretches = batch.stretches;
  tally.frames = shape.k == 1 ? tally.bits : count_in_groups(wrong_frames, group_frames);
  tally.frames_undetected =
      tally.frames.errors - (tally.frames_flagged == 0 ? 0 : count_common_ones(wrong_frames, decoded.flags));
  if (point_.spec.packet_bytes > 0)
    tally.packets = count_packets(batch, wrong_bits, decoded.flags, kGroupsPerPacketGroup * group_frames * shape.k);
  if (point_.spec.tilt) tally.weighted = weigh_errors(batch, wrong_bits, wrong_frames);
  return tally;
}

ErrorCount Scorer::count_in_groups(ConstBits errors, std::size_t group_size) {
  const auto counts = counts_.take(divide_up(errors.size, group_size));
  count_ones_in_runs(errors, group_size, counts);
  ErrorCount total;
  for (const std::uint32_t count : counts) total.add_group(std::min(group_size, errors.size - total.trials), count);
  return total;
}

PacketCount Scorer::count_packets(const Batch& batch, ConstBits wrong_bits, ConstBits flags,
                                  std::size_t group_bits) const {
  const std::size_t k = point_.spec.shape.k, packet_bits = 8 * point_.spec.packet_bytes;
  const auto part = [&](std::size_t first, std::size_t count) -> PacketPart {
    if (count == 0) return {};
    return {any_ones(wrong_bits, first, count), any_ones(flags, first / k, (first + count - 1) / k - first / k + 1)};
  };

  const std::uint64_t first_bit = point_.plan.first_block(batch.id.number) * point_.spec.shape.block_info_bits();
  std::size_t at = (packet_bits - first_bit % packet_bits) % packet_bits;
  if (at > wrong_bits.size) return {.tail = part(0, wrong_bits.size)};
  PacketCount count{.ends_earlier = at > 0, .head = part(0, at)};
  while (at + packet_bits <= wrong_bits.size) {
    const std::size_t size = std::min(divide_up(group_bits, packet_bits), (wrong_bits.size - at) / packet_bits);
    std::size_t lost = 0;
    for (const std::size_t end = at + size * packet_bits; at < end; at += packet_bits) {
      if (!any_ones(wrong_bits, at, packet_bits)) continue;
      ++lost;
      count.undetected += part(at, packet_bits).flagged ? 0 : 1;
    }
    count.lost.add_group(size, lost);
  }
  count.tail = part(at, wrong_bits.size - at);
  return count;
}

WeightedCount Scorer::weigh_errors(const Batch& batch, ConstBits wrong_bits, ConstBits wrong_frames) {
  const auto bit_errors = counts_.take(batch.id.blocks), frame_errors = other_counts_.take(batch.id.blocks);
  count_ones_in_runs(wrong_bits, point_.spec.shape.block_info_bits(), bit_errors);
  count_ones_in_runs(wrong_frames, point_.spec.shape.block_frames, frame_errors);
  WeightedCount count;
  for (std::size_t block = 0; block < batch.id.blocks; ++block)
    if (frame_errors[block] > 0) count.add_block(batch.log_weights[block], frame_errors[block], bit_errors[block]);
  return count;
}

}  // namespace noisewire
