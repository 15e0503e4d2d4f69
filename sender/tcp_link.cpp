#include "sender/tcp_link.h"

#include <algorithm>

#include "common/net/connection.h"
#include "common/net/messages.h"
#include "common/support/cores.h"
#include "common/support/interrupt.h"

namespace noisewire {
namespace {

class TcpLane final : public Lane {
 public:
  explicit TcpLane(std::unique_ptr<Connection> channel) : channel_(std::move(channel)) {}

  proto::Ready open(std::uint64_t run_id, std::size_t index) {
    Message message;
    proto::Open& opening = *message.envelope.mutable_open();
    opening.set_version(kProtocolVersion);
    opening.set_run_id(run_id);
    opening.set_lane(index);
    channel_->write(message);
    channel_->limit_messages_to(kMaxMessageBytes);
    // The channel may be waiting for its receiver.
    for (;; Connection::wait_for({channel_.get()})) {
      throw_if_interrupted();
      const Message* reply = channel_->try_read();
      if (reply == nullptr) continue;
      if (!reply->envelope.has_ready()) channel_->refuse(*reply);
      return reply->envelope.ready();
    }
  }

  void start_point(std::uint64_t number, const PointSpec& spec, std::size_t lanes) override {
    Message message;
    proto::StartPoint& start = *message.envelope.mutable_start_point();
    start.set_number(number);
    start.set_lanes(lanes);
    to_wire(spec, *start.mutable_point());
    attach_new(spec.attachments, sent_, *start.mutable_attachments());
    channel_->write(message);
  }

  void send(Batch& batch) override { channel_->write(to_message(batch)); }

  Tally receive() override { return from_wire(channel_->read(proto::Envelope::kTally).envelope.tally()); }

  std::vector<Glimpse> end(std::span<const Measurement> measurements) {
    Message message;
    proto::End& last = *message.envelope.mutable_end();
    for (const Measurement& measurement : measurements) {
      to_wire(measurement, *last.add_measurements());
      attach_new(measurement.spec.attachments, sent_, *last.mutable_attachments());
    }
    channel_->write(message);
    return from_wire(channel_->read(proto::Envelope::kDone).envelope.done());
  }

  void shut_down() { channel_->shut_down(); }

 private:
  std::unique_ptr<Connection> channel_;
  Attachments sent_;
};

class TcpLink final : public Link {
 public:
  TcpLink(Address channel, std::chrono::milliseconds patience)
      : channel_(std::move(channel)), ready_(connect(0, patience).open(run_id(), 0)) {}

  std::size_t width() const override {
    return std::clamp<std::size_t>(ready_.threads(), std::min(usable_cores(), kMaxThreads), kMaxThreads);
  }
  /// One batch travels while the one before it is decoded.
  std::size_t depth() const override { return 2; }
  std::string own_decoder() const override { return ready_.decoder(); }
  std::string own_channel() const override { return ready_.channel(); }
  Attachments own_attachments() const override {
    Attachments files;
    keep_attached(ready_.attachments(), files);
    return files;
  }

  Lane& lane(std::size_t index) override {
    if (const std::scoped_lock lock(mutex_); lanes_.contains(index)) return lanes_.at(index);
    TcpLane& lane = connect(index, {});
    lane.open(run_id(), index);
    return lane;
  }

  void abort() override {
    const std::scoped_lock lock(mutex_);
    for (auto& [index, lane] : lanes_) lane.shut_down();
  }

  std::vector<Glimpse> finish(std::span<const Measurement> measurements) override {
    for (auto& [index, lane] : lanes_)
      if (index > 0) lane.end({});
    return lanes_.at(0).end(measurements);
  }

 private:
  TcpLane& connect(std::size_t index, std::chrono::milliseconds patience) {
    auto connection = Connection::connect("channel", channel_, patience, throw_if_interrupted);
    const std::scoped_lock lock(mutex_);
    return lanes_.emplace(index, std::move(connection)).first->second;
  }

  const Address channel_;
  std::mutex mutex_;
  std::map<std::size_t, TcpLane> lanes_;
  const proto::Ready ready_;
};

}  // namespace

std::unique_ptr<Link> connect_link(const Address& channel, std::chrono::milliseconds patience) {
  return std::make_unique<TcpLink>(channel, patience);
}

}  // namespace noisewire
