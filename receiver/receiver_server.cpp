#include "receiver/receiver_server.h"

#include "common/app/program.h"
#include "common/app/user_commands.h"
#include "common/foreign/commanded_code.h"
#include "common/net/messages.h"
#include "common/net/server.h"
#include "common/support/cores.h"
#include "receiver/receiver_stage.h"
#include "report/json.h"
#include "report/summary.h"
#include "report/table.h"

namespace noisewire {
namespace {

class Receiver {
 public:
  explicit Receiver(const Arguments& arguments)
      : settings_{checked_output(arguments), user_command(arguments, "decoder")},
        json_(arguments.has("json")),
        quiet_(arguments.has("quiet")),
        server_(arguments, Server::kChannel) {}

  int serve() {
    return server_.serve([this](Connection& channel, const proto::Open& open) { return serve_lane(channel, open); });
  }

 private:
  static std::optional<std::filesystem::path> checked_output(const Arguments& arguments) {
    const std::optional<std::string> path = arguments.text("output");
    if (path) check_writable(*path);
    return path;
  }

  std::shared_ptr<ReceiverRun> join_run(const proto::Open& open) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(runs_, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<ReceiverRun> run = runs_[open.run_id()].lock();
    // A lane that comes too late is told why its run is over.
    if (!run && open.lane() > 0 && last_failure_ && open.run_id() == last_failed_run_)
      std::rethrow_exception(last_failure_);
    if ((open.lane() == 0) == (run != nullptr)) throw Failure("lane 0 must open a run, once, and be the last to end");
    if (!run) runs_[open.run_id()] = run = std::make_shared<ReceiverRun>(settings_);
    return run;
  }

  int serve_lane(Connection& channel, const proto::Open& open) {
    const std::shared_ptr<ReceiverRun> run = join_run(open);
    try {
      return converse(channel, open, *run);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (open.run_id() != std::exchange(last_failed_run_, open.run_id())) last_failure_ = std::current_exception();
      throw;
    }
  }

  int converse(Connection& channel, const proto::Open& open, ReceiverRun& run) {
    Message reply;
    reply.envelope.mutable_ready()->set_threads(server_.threads());
    if (settings_.decoder) reply.envelope.mutable_ready()->set_decoder(name_for_command(settings_.decoder->line));
    channel.write(reply);

    Attachments attachments;
    std::optional<ReceiverStage> stage;
    std::optional<BatchReader> batches;
    for (;;) {
      const Message& message = channel.read();
      if (message.envelope.has_batch() && stage) {
        const Batch batch = batches->read(message);
        to_wire(server_.compute([&] { return stage->receive(batch); }), *reply.envelope.mutable_tally());
        channel.write(reply);
      } else if (const auto& start = message.envelope.start_point(); message.envelope.has_start_point()) {
        pin_lane(open.run_id(), open.lane(), start.lanes());
        keep_attached(start.attachments(), attachments);
        stage.emplace(run.point(start.number(), from_wire(start.point(), attachments)));
        channel.limit_messages_to(batches.emplace(stage->point(), BatchReader::kAfterChannel).longest_message());
      } else if (message.envelope.has_end()) {
        stage.reset();  // A decoder command gets its time to end before the run is over.
        to_wire(open.lane() == 0 ? run.finish() : std::vector<Glimpse>(), *reply.envelope.mutable_done());
        const int status = open.lane() == 0 ? report(message.envelope.end(), attachments) : kDone;
        channel.write(reply);
        return status;
      } else {
        channel.refuse(message);
      }
    }
  }

  int report(const proto::End& end, Attachments& attachments) {
    if (quiet_ || end.measurements().empty()) return kDone;
    keep_attached(end.attachments(), attachments);
    Results results{.seed = end.measurements(0).point().seed()};
    for (const proto::Measurement& measurement : end.measurements())
      results.points.push_back(summarize(from_wire(measurement, attachments)));
    print_result(json_ ? to_json(results, JsonLayout::kOneLine) : to_table(results));
    return exit_status_of(results);
  }

  const ReceiverSettings settings_;
  const bool json_, quiet_;
  Server server_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::weak_ptr<ReceiverRun>> runs_;
  std::uint64_t last_failed_run_ = 0;
  std::exception_ptr last_failure_;
};

}  // namespace

Command receiver_command() {
  return {.name = "noisewire-receiver",
          .summary = "Decodes what a channel passes on, scores it and reports each run.",
          .example = "noisewire-receiver --listen 9002 --output received.txt",
          .options = join_options({server_options(),
                                   {{"output", "FILE", "Where to put a file that is sent"},
                                    {"json", "", "Print one line of JSON for each run"},
                                    command_option("decoder"),
                                    command_timeout_option()}}),
          .run = [](const Arguments& arguments) { return Receiver(arguments).serve(); }};
}

}  // namespace noisewire
