#pragma once

#include <memory>
#include <mutex>

#include "common/foreign/coprocess.h"
#include "receiver/batch_decoder.h"
#include "receiver/file_sink.h"
#include "receiver/scorer.h"

namespace noisewire {

/// What a receiver was told on its command line.
struct ReceiverSettings {
  std::optional<std::filesystem::path> output;
  std::optional<UserCommand> decoder;
};

/// What the lanes of one point share at the receiver.
struct ReceiverPoint {
  ReceiverPoint(const PointSpec& spec, const ReceiverSettings& settings);

  Point point;
  Made<Code> code;
  std::optional<FileSink> file;
};

/// What the lanes of one run share at the receiver: its latest point, and glimpses of those before.
class ReceiverRun {
 public:
  explicit ReceiverRun(ReceiverSettings settings) : settings_(std::move(settings)) {}

  /// The first lane to reach a point makes it.
  std::shared_ptr<ReceiverPoint> point(std::uint64_t number, const PointSpec& spec);
  /// Keeps the last point's file, if it has one. Returns the glimpses that points asked for.
  std::vector<Glimpse> finish();

 private:
  void keep_glimpse();

  const ReceiverSettings settings_;
  std::mutex mutex_;
  std::uint64_t number_ = 0;
  std::shared_ptr<ReceiverPoint> latest_;
  std::vector<Glimpse> glimpses_;
};

/// Decodes and scores batches. One per thread.
class ReceiverStage {
 public:
  explicit ReceiverStage(std::shared_ptr<ReceiverPoint> shared);

  const Point& point() const { return shared_->point; }
  Tally receive(const Batch& batch);

 private:
  std::shared_ptr<ReceiverPoint> shared_;
  BatchDecoder decoder_;
  Scorer scorer_;
  std::optional<ErrorOverlay> overlay_;
};

}  // namespace noisewire
