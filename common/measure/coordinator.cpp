#include "common/measure/coordinator.h"

#include <algorithm>

namespace noisewire {

namespace {

/// The blocks that a trace has room for. A file is not cut short to fit: the channel refuses what is too much.
std::uint64_t blocks_in_trace(const Point& point) {
  const std::optional<std::uint64_t> length = point.channel->length();
  return length && !point.spec.file ? *length / point.spec.shape.block_channel_bits() : UINT64_MAX;
}

}  // namespace

Coordinator::Coordinator(const Point& point, const StopRule& rule, const Checkpoint& from, std::size_t window)
    : point_(point),
      rule_(rule),
      window_(window),
      most_blocks_(std::min({divide_up(rule.bits.value_or(UINT64_MAX), point.spec.shape.block_info_bits()),
                             point.plan.first_block(BatchPlan::kMaxBatches), blocks_in_trace(point)})),
      earlier_seconds_(from.seconds),
      result_{.spec = point.spec, .tally = from.tally, .checkpoint = from},
      claimed_(from.batches),
      merged_(from.batches) {
  result_.stopped_by = reason_to_stop();
}

BatchId Coordinator::batch(std::uint64_t number) const {
  const std::uint64_t first = std::min(point_.plan.first_block(number), most_blocks_);
  return {number, std::min(point_.plan.blocks_in(number), most_blocks_ - first)};
}

std::optional<BatchId> Coordinator::next_batch() {
  if (!running() || claimed_ >= merged_ + window_ || claimed_ >= file_batches_ || batch(claimed_).blocks == 0)
    return std::nullopt;
  return batch(claimed_++);
}

std::optional<BatchId> Coordinator::try_claim() {
  const std::scoped_lock lock(mutex_);
  return next_batch();
}

std::optional<BatchId> Coordinator::claim() {
  std::unique_lock lock(mutex_);
  room_.wait(lock, [&] { return !running() || claimed_ < merged_ + window_; });
  return next_batch();
}

void Coordinator::deliver(std::uint64_t number, const Tally& tally) {
  const std::scoped_lock lock(mutex_);
  early_.emplace(number, tally);
  merge();
}

void Coordinator::end_of_file(std::uint64_t number) {
  const std::scoped_lock lock(mutex_);
  file_batches_ = std::min(file_batches_, number);
  merge();
}

void Coordinator::merge() {
  while (running()) {
    result_.checkpoint.seconds =
        earlier_seconds_ + std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    const auto next = early_.extract(merged_);
    if (next) {
      result_.tally.add(next.mapped());
      if (batch(merged_).blocks == point_.plan.blocks_in(merged_)) {
        result_.checkpoint.batches = merged_ + 1;
        result_.checkpoint.tally = result_.tally;
      }
      ++merged_;
    }
    result_.stopped_by = reason_to_stop();
    if (!next) break;
  }
  room_.notify_all();
  if (!running()) ended_.notify_all();
}

StoppedBy Coordinator::reason_to_stop() const {
  if (merged_ == file_batches_) return StoppedBy::kFile;
  if (batch(merged_).blocks == 0 && most_blocks_ == blocks_in_trace(point_)) return StoppedBy::kTrace;
  if (rule_.errors && result_.errors() >= static_cast<double>(*rule_.errors)) return StoppedBy::kErrors;
  if (batch(merged_).blocks == 0) return StoppedBy::kBits;
  if (rule_.seconds && merged_ > 0 && result_.checkpoint.seconds >= *rule_.seconds) return StoppedBy::kSeconds;
  return StoppedBy::kRunning;
}

void Coordinator::interrupt() {
  const std::scoped_lock lock(mutex_);
  if (running()) result_.stopped_by = StoppedBy::kInterrupt;
  merge();
}

bool Coordinator::wait_for_end(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  return ended_.wait_for(lock, patience, [&] { return !running(); });
}

Measurement Coordinator::measurement() const {
  const std::scoped_lock lock(mutex_);
  return result_;
}

}  // namespace noisewire
