#include "channel/channel_server.h"

#include <spdlog/spdlog.h>

#include "channel/channel_stage.h"
#include "channel/raw_relay.h"
#include "common/app/program.h"
#include "common/app/shared_options.h"
#include "common/net/messages.h"
#include "common/net/server.h"
#include "common/noise/catalogue.h"
#include "common/support/cores.h"

namespace noisewire {
namespace {

struct Settings {
  Address receiver;
  std::chrono::milliseconds patience;
  std::string channel;                                 ///< In full, or empty to serve any.
  Attachments attachments = Attachments::from_disk();  ///< Its files, which a sender need not have.
};

/// The recorder of each run under way, which its lanes share.
class Recorders {
 public:
  explicit Recorders(std::optional<std::filesystem::path> path) : path_(std::move(path)) {
    if (path_) check_writable(*path_);
  }

  std::shared_ptr<Recorder> of_run(std::uint64_t run_id) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(runs_, [](const auto& run) { return run.second.expired(); });
    std::shared_ptr<Recorder> recorder = runs_[run_id].lock();
    if (!recorder) runs_[run_id] = recorder = std::make_shared<Recorder>(path_);
    return recorder;
  }

 private:
  const std::optional<std::filesystem::path> path_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::weak_ptr<Recorder>> runs_;
};

/// One lane: batches go forward with noise added, and tallies come back as they are.
class Relay {
 public:
  Relay(Server& server, const Settings& settings, Recorder& recorder, Connection& sender, Connection& receiver,
        const proto::Open& open)
      : server_(server), settings_(settings), recorder_(recorder), sender_(sender), receiver_(receiver), open_(open) {}

  void run() {
    open_receiver();
    for (;;) {
      // Tallies first, since the sender may be waiting for one.
      while (const Message* back = receiver_.try_read()) {
        const bool done = back->envelope.has_done() && ended_;
        if (!done && !back->envelope.has_tally()) receiver_.refuse(*back);
        sender_.write(*back);
        if (done) return;
      }
      if (const Message* message = sender_.try_read()) {
        forward(*message);
      } else {
        Connection::wait_for({&sender_, &receiver_});
      }
    }
  }

 private:
  void open_receiver() {
    Message opening;
    *opening.envelope.mutable_open() = open_;
    opening.envelope.mutable_open()->set_through_channel(true);
    receiver_.write(opening);
    Message& reply = receiver_.read(proto::Envelope::kReady);
    proto::Ready& ready = *reply.envelope.mutable_ready();
    ready.set_threads(std::max<std::size_t>(ready.threads(), server_.threads()));
    ready.set_channel(settings_.channel);
    if (Attachments sent; open_.lane() == 0) attach_new(settings_.attachments, sent, *ready.mutable_attachments());
    sender_.write(reply);
    receiver_.limit_messages_to(kMaxMessageBytes);
  }

  void forward(const Message& message) {
    if (message.envelope.has_batch() && stage_) {
      Batch batch = batches_->read(message);
      server_.compute([&] { stage_->damage(batch); });
      receiver_.write(to_message(batch));
      return;
    }
    if (message.envelope.has_start_point()) {
      start_point(message.envelope.start_point());
    } else if (!message.envelope.has_end()) {
      sender_.refuse(message);
    }
    ended_ = message.envelope.has_end();
    if (const auto& points = message.envelope.end().measurements(); !points.empty())
      recorder_.finish(points.rbegin()->tally().channel_bits());
    receiver_.write(message);
  }

  void start_point(const proto::StartPoint& start) {
    pin_lane(open_.run_id(), open_.lane(), start.lanes());
    keep_attached(start.attachments(), attachments_);
    const Point& point =
        stage_.emplace(from_wire(start.point(), attachments_), recorder_.point(start.number())).point();
    if (!settings_.channel.empty() && point.channel.spec != settings_.channel)
      throw BadInput("the channel was started with {}, and does not serve {}", settings_.channel, point.channel.spec);
    sender_.limit_messages_to(batches_.emplace(point, BatchReader::kBeforeChannel).longest_message());
    if (open_.lane() == 0) spdlog::info("{} sends through {}", sender_.peer(), point.channel.spec);
  }

  Server& server_;
  const Settings& settings_;
  Recorder& recorder_;
  Connection &sender_, &receiver_;
  const proto::Open& open_;
  Attachments attachments_;
  std::optional<ChannelStage> stage_;
  std::optional<BatchReader> batches_;
  bool ended_ = false;
};

int serve_lane(Server& server, const Settings& settings, Recorder& recorder, Connection& sender,
               const proto::Open& open) {
  // A run's later lanes follow a receiver that was there a moment ago.
  const auto patience = open.lane() == 0 ? settings.patience : std::chrono::milliseconds(0);
  const auto receiver = Connection::connect("receiver", settings.receiver, patience, [&] {
    if (const Message* early = sender.try_read()) sender.refuse(*early);
  });
  try {
    Relay(server, settings, recorder, sender, *receiver, open).run();
  } catch (const std::exception& error) {
    receiver->send_error(error);
    throw;
  }
  return kDone;
}

int run_channel(const Arguments& arguments) {
  refuse_together(arguments, "raw", "record");
  if (arguments.has("raw")) return run_raw_relay(arguments);
  for (const Option& option : raw_options())
    if (arguments.has(option.name))
      throw BadInput("--{} goes with --raw; otherwise the sender sets the seed", option.name);
  Settings settings{parse_address(arguments.required("to")), patience_of(arguments)};
  // Any rate will do for checking the spec: each point makes the channel again with its own.
  if (arguments.has("channel"))
    settings.channel = make_channel(*arguments.text("channel"), 1.0, settings.attachments).spec;
  const auto record = arguments.text("record");
  for (const auto& [path, contents] : settings.attachments.held())
    if (record && same_file(*record, path))
      throw BadInput("--record {} is the trace being replayed; choose another", path);
  Recorders recorders(record);
  Server server(arguments, Server::kSender);
  return server.serve([&](Connection& sender, const proto::Open& open) {
    return serve_lane(server, settings, *recorders.of_run(open.run_id()), sender, open);
  });
}

}  // namespace

Option record_option() {
  return {"record", "FILE", "Write the raw errors here as a trace; of several points, the last one's"};
}

Command channel_command() {
  return {.name = "noisewire-channel",
          .summary = "Adds noise to what senders send, and passes it on to a receiver.",
          .example = "noisewire-channel --listen 9001 --to localhost:9002 --channel bsc:0.01",
          .options = join_options(
              {client_options("receiver"),
               {{"channel", "SPEC", "The noise to add (default: what each sender asks for)"}, record_option()},
               server_options(),
               raw_options()}),
          .run = run_channel};
}

}  // namespace noisewire
