#include "channel/channel_stage.h"

#include "common/bits/bit_ops.h"
#include "common/measure/tally.h"

namespace noisewire {

ChannelStage::ChannelStage(const PointSpec& spec, std::shared_ptr<Recording> recording)
    : point_(spec), recording_(std::move(recording)) {
  if (!spec.tilt) {
    noise_ = point_.channel->make_noise();
    return;
  }
  auto tilted = point_.channel->make_tilted_noise(*spec.tilt);
  if (!tilted) throw BadInput("the noise of {} cannot be tilted", point_.channel.spec);
  if (spec.signs_only) tilted->weigh_signs_only();
  tilted_ = tilted.get();
  noise_ = std::move(tilted);
}

void ChannelStage::damage(Batch& batch) {
  const std::size_t block_bits = point_.spec.shape.block_channel_bits();
  const ConstBits sent{batch.payload.data(), batch.id.blocks * block_bits};
  const Observations::Kind kind = point_.channel->output();
  batch.payload = observed_.take(Observations::bytes_needed(kind, sent.size));
  const Observations seen{kind, batch.payload.data(), sent.size};
  const std::uint64_t first_use = point_.plan.first_block(batch.id.number) * block_bits;
  point_.check_room_for(batch.id.number, batch.id.blocks);
  // A file meets one unbroken channel, and a trace is one. Otherwise each batch meets its own, to be independent.
  batch.channel_errors = point_.spec.file || point_.channel->length()
                             ? noise_->transmit(point_.noise_key, first_use, sent, seen)
                             : noise_->transmit(point_.noise_key.child(batch.id.number), 0, sent, seen);
  if (recording_) recording_->add(first_use, sent, seen, recording_scratch_);
  if (point_.is_detailed(batch.id.number)) batch.stretches = count_stretches(sent, seen);
  if (tilted_ != nullptr) {
    batch.log_weights.resize(batch.id.blocks);
    tilted_->log_weights(sent, seen, block_bits, batch.log_weights);
  }
}

std::vector<std::uint64_t> ChannelStage::count_stretches(ConstBits sent, Observations seen) {
  const Bits flips = flips_.take(sent.size);
  xor_bits(sent, seen.kind == Observations::kBits ? seen.bits() : point_.channel->decide(seen, flips), flips);
  std::vector<std::uint32_t> counts(sent.size / Detail::kStretchBits);
  count_ones_in_runs(flips.slice(0, counts.size() * Detail::kStretchBits), Detail::kStretchBits, counts);
  std::vector<std::uint64_t> stretches;
  for (const std::uint32_t count : counts) {
    if (count >= stretches.size()) stretches.resize(count + 1);
    ++stretches[count];
  }
  return stretches;
}

}  // namespace noisewire
