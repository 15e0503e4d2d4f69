#include "common/net/server.h"

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <future>
#include <list>
#include <thread>

#include "common/app/program.h"
#include "common/app/shared_options.h"
#include "common/support/cause.h"
#include "common/support/cores.h"
#include "common/support/errors.h"
#include "common/support/text.h"

namespace noisewire {

Listener make_listener(const Arguments& arguments) {
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
  const auto inherited = arguments.count("listen-fd", 0, INT32_MAX);
  Listener listener = inherited ? Listener(Descriptor(static_cast<int>(*inherited)))
                                : Listener(parse_address(arguments.required("listen")));
  spdlog::info("listening on {}", listener.address().text());
  return listener;
}

std::vector<Option> server_options() {
  return {{"listen", "[HOST:]PORT", "Where to listen; on loopback unless a host is given"},
          {"listen-fd", "N", "Listen on this inherited socket instead"},
          {"once", "", "Serve one run, and exit with its status"},
          threads_option(),
          quiet_option()};
}

Server::Server(const Arguments& arguments, Upstream upstream)
    : upstream_(upstream),
      once_(arguments.has("once")),
      threads_(given_threads(arguments).value_or(usable_cores())),
      listener_(make_listener(arguments)) {}

// Not std::counting_semaphore, whose waiters can sleep through a release (GCC bug 104928).
void Server::take_core() {
  std::unique_lock lock(mutex_);
  core_freed_.wait(lock, [this] { return busy_cores_ < threads_; });
  ++busy_cores_;
}

void Server::free_core() {
  const std::scoped_lock lock(mutex_);
  --busy_cores_;
  core_freed_.notify_one();
}

int Server::serve(const LaneHandler& handler) {
  struct Served {
    std::weak_ptr<Connection> connection;
    std::future<void> thread;
  };
  std::list<Served> lanes;
  const int signal = listener_.accept([&](Socket socket) {
    lanes.remove_if([](const Served& lane) { return lane.connection.expired(); });
    auto connection = std::make_shared<Connection>(upstream_ == kSender ? "sender" : "channel", std::move(socket));
    try {
      if (lanes.size() == kMaxConnections) throw Failure("there are {} connections already", kMaxConnections);
      // The thread lets go of the connection as it ends, which closes it.
      auto work = [this, &handler, connection]() mutable { serve_lane(*std::exchange(connection, nullptr), handler); };
      lanes.push_back({connection, std::async(std::launch::async, std::move(work))});
    } catch (const std::exception& error) {
      spdlog::warn("refused {}: {}", connection->peer(), cause_of(error));
      connection->send_error(error);
    }
  });
  for (const Served& lane : lanes)
    if (const auto connection = lane.connection.lock()) connection->shut_down();
  lanes.clear();
  return signal != 0 ? exit_status_of_signal(signal) : status_;
}

void Server::serve_lane(Connection& upstream, const LaneHandler& handler) {
  bool owns_run = false;
  int status = kFailed;
  try {
    const proto::Open open = upstream.read(proto::Envelope::kOpen).envelope.open();
    admit(open);
    owns_run = open.lane() == 0;
    upstream.limit_messages_to(kMaxMessageBytes);
    status = handler(upstream, open);
  } catch (const std::exception& error) {
    spdlog::error("{}", printable(cause_of(error)));
    upstream.send_error(error);
    status = exit_status_of(error);
  }
  upstream.see_off();
  if (once_ && owns_run) {
    status_ = status;
    // The cause must reach the sender before its other lanes find this end gone.
    if (status == kFailed || status == kBadInput) std::this_thread::sleep_for(std::chrono::milliseconds(500));
    listener_.stop();
  }
}

void Server::admit(const proto::Open& open) {
  if (open.version() != kProtocolVersion)
    throw Failure("protocol version {} was asked for, but this end speaks {}", open.version(), kProtocolVersion);
  if (upstream_ == kChannel && !open.through_channel())
    throw BadInput("this is the receiver; give --to the channel's address");
  const std::scoped_lock lock(mutex_);
  if (!once_ || (open.lane() > 0 && only_run_ == open.run_id())) return;
  if (only_run_ || open.lane() > 0) throw Failure("this end was started with --once, and serves another run");
  only_run_ = open.run_id();
}

}  // namespace noisewire
