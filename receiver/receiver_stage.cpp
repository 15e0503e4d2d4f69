#include "receiver/receiver_stage.h"

#include "common/foreign/commanded_code.h"
#include "receiver/iteration_errors.h"

namespace noisewire {

ReceiverPoint::ReceiverPoint(const PointSpec& spec, const ReceiverSettings& settings)
    : point(spec), code(make_commanded_code(point, std::nullopt, settings.decoder)) {
  if (spec.file) file.emplace(*spec.file, settings.output);
}

std::shared_ptr<ReceiverPoint> ReceiverRun::point(std::uint64_t number, const PointSpec& spec) {
  const std::scoped_lock lock(mutex_);
  if (!latest_ || number > number_) {
    keep_glimpse();
    latest_ = std::make_shared<ReceiverPoint>(spec, settings_);
    number_ = number;
  } else if (number < number_ || spec != latest_->point.spec) {
    throw BadInput("the lanes of this run disagree on point {}", number);
  }
  return latest_;
}

void ReceiverRun::keep_glimpse() {
  if (!latest_ || !latest_->file || !latest_->point.spec.file->wants_glimpse) return;
  if (glimpses_.size() == kMaxGlimpses) throw BadInput("{} points of a run may ask for a glimpse", kMaxGlimpses);
  glimpses_.push_back(latest_->file->glimpse());
}

std::vector<Glimpse> ReceiverRun::finish() {
  const std::scoped_lock lock(mutex_);
  if (latest_ && latest_->file) latest_->file->commit();
  keep_glimpse();
  return std::move(glimpses_);
}

ReceiverStage::ReceiverStage(std::shared_ptr<ReceiverPoint> shared)
    : shared_(std::move(shared)), decoder_(shared_->point, *shared_->code), scorer_(shared_->point) {
  if (shared_->file && point().spec.file->wants_glimpse) overlay_.emplace(*shared_->code, *point().channel);
}

Tally ReceiverStage::receive(const Batch& batch) {
  const std::size_t uses = batch.id.blocks * point().spec.shape.block_channel_bits();
  const Observations seen{point().channel->output(), batch.payload.data(), uses};
  const Decoded decoded = decoder_.decode(seen);
  Tally tally = scorer_.score(batch, decoded);
  if (decoded.iterations > 0 && point().is_detailed(batch.id.number))
    tally.detail.add(errors_by_iteration(*shared_->code, decoder_.model(), seen, scorer_.truth_of(batch)));
  tally.learned = decoder_.learned();
  if (shared_->file) {
    const ConstBits clean = scorer_.truth_of(batch);
    tally.bytes_wrong =
        shared_->file->take(batch, {decoded.info, clean, overlay_ ? overlay_->over(clean, seen) : ConstBits()});
  }
  return tally;
}

}  // namespace noisewire
