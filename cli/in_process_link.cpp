#include "cli/in_process_link.h"

#include "channel/channel_stage.h"
#include "common/support/cores.h"

namespace noisewire {
namespace {

class InProcessLane final : public Lane {
 public:
  InProcessLane(Recorder& recorder, ReceiverRun& run) : recorder_(recorder), run_(run) {}

  void start_point(std::uint64_t number, const PointSpec& spec, std::size_t /*lanes*/) override {
    channel_.emplace(spec, recorder_.point(number));
    receiver_.emplace(run_.point(number, spec));
  }

  void send(Batch& batch) override {
    channel_->damage(batch);
    tally_ = receiver_->receive(batch);
  }

  Tally receive() override { return tally_; }

 private:
  Recorder& recorder_;
  ReceiverRun& run_;
  std::optional<ChannelStage> channel_;
  std::optional<ReceiverStage> receiver_;
  Tally tally_;
};

class InProcessLink final : public Link {
 public:
  InProcessLink(const ReceiverSettings& receiver, const std::optional<std::filesystem::path>& record)
      : recorder_(record), run_(receiver) {}

  std::size_t width() const override { return usable_cores(); }
  std::size_t depth() const override { return 1; }

  Lane& lane(std::size_t index) override {
    const std::scoped_lock lock(mutex_);
    return lanes_.try_emplace(index, recorder_, run_).first->second;
  }

  std::vector<Glimpse> finish(std::span<const Measurement> measurements) override {
    if (!measurements.empty()) recorder_.finish(measurements.back().tally.channel_bits);
    return run_.finish();
  }

 private:
  Recorder recorder_;
  ReceiverRun run_;
  std::mutex mutex_;
  std::map<std::size_t, InProcessLane> lanes_;
};

}  // namespace

std::unique_ptr<Link> make_in_process_link(const ReceiverSettings& receiver,
                                           const std::optional<std::filesystem::path>& record) {
  return std::make_unique<InProcessLink>(receiver, record);
}

}  // namespace noisewire
