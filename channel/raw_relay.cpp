#include "channel/raw_relay.h"

#include <poll.h>
#include <spdlog/spdlog.h>

#include <future>
#include <list>

#include "channel/noisy_stream.h"
#include "common/app/program.h"
#include "common/net/server.h"
#include "common/support/cause.h"
#include "common/support/output_file.h"

namespace noisewire {
namespace {

constexpr std::size_t kReadBytes = 1 << 17;
constexpr int kPollMilliseconds = 250;

struct Settings {
  Address server;
  std::chrono::milliseconds patience;
  Made<ChannelModel> channel;
  std::string direction;
  bool quiet;
  Key key;
};

/// One direction of a connection. It reads no more until it has written what it holds, which keeps back-pressure.
class Flow {
 public:
  Flow(Socket& from, Socket& to) : from_(from), to_(to) {}

  void add_noise(const ChannelModel& channel, const Key& key) { noise_.emplace(channel, key); }

  /// Moves what it can without waiting. Throws SocketError if its source is reset.
  void advance(const Flow& opposite) {
    if (!ended_ && held_.empty()) read(opposite);
    try {
      if (!held_.empty()) held_ = held_.subspan(to_.write_some({&held_, 1}));
    } catch (const SocketError&) {
      // The other flow may still have a reply to pass on before the reset.
      ended_ = refused_ = true;
      held_ = {};
    }
  }

  pollfd awaited() const {
    if (ended_) return {.fd = -1};
    return held_.empty() ? pollfd{from_.descriptor(), POLLIN} : pollfd{to_.descriptor(), POLLOUT};
  }
  bool ended() const { return ended_; }
  bool refused() const { return refused_; }
  std::string counts() const { return fmt::format("{} bytes, {} flips", bytes_, flips_); }

 private:
  void read(const Flow& opposite) try {
    const auto room = buffer_.take(kReadBytes);
    const auto got = room.first(from_.read_some(room));
    if (noise_ && !got.empty()) flips_ += noise_->pass_in_place(got);
    bytes_ += got.size();
    held_ = got;
  } catch (const EndOfStream&) {
    // A reset is reported once, and if a write met it first, reads find what looks like a clean end.
    if (!opposite.refused_) to_.finish_sending();
    ended_ = true;
  }

  Socket &from_, &to_;
  std::optional<NoisyStream> noise_;
  Buffer<std::uint8_t> buffer_;
  std::span<const std::uint8_t> held_;
  std::uint64_t bytes_ = 0, flips_ = 0;
  bool ended_ = false, refused_ = false;
};

void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Failure("the relay was stopped");
}

void pump(Flow& forward, Flow& back, const std::stop_token& stop) {
  while (!forward.ended() || !back.ended()) {
    throw_if_stopped(stop);
    std::array waits = {forward.awaited(), back.awaited()};
    poll(waits.data(), waits.size(), kPollMilliseconds);
    if (waits[0].revents != 0) forward.advance(back);
    if (waits[1].revents != 0) back.advance(forward);
  }
  if (forward.refused() || back.refused()) throw Failure("one end left before it had read everything");
}

/// Whether the connection ended cleanly. If not, both ends are reset, so that neither takes a part for the whole.
bool relay(Socket client, std::uint64_t number, const Settings& settings, const std::stop_token& stop) {
  std::optional<Socket> server;
  std::optional<Flow> forward, back;
  bool clean = true;
  try {
    server.emplace(Socket::connect(settings.server, settings.patience, [&] { throw_if_stopped(stop); }));
    forward.emplace(client, *server);
    back.emplace(*server, client);
    if (settings.direction != "back")
      forward->add_noise(*settings.channel, settings.key.child(number).child("forward"));
    if (settings.direction != "forward") back->add_noise(*settings.channel, settings.key.child(number).child("back"));
    pump(*forward, *back, stop);
  } catch (const std::exception& error) {
    spdlog::error("connection {} to {}: {}", number, settings.server.text(), cause_of(error));
    client.reset_on_close();
    if (server) server->reset_on_close();
    clean = false;
  }
  if (back && !settings.quiet)
    print_result(fmt::format("connection {} from {}: forward {}; back {}\n", number, client.remote().text(),
                             forward->counts(), back->counts()));
  return clean;
}

Settings settings_of(const Arguments& arguments) {
  const std::vector<std::string> directions = {"forward", "back", "both"};
  const std::string direction = normal_name(arguments.text("direction").value_or("both"));
  if (std::ranges::count(directions, direction) == 0)
    throw BadInput("--direction cannot be '{}'; {}", direction, suggest(direction, directions));
  // A client expects to hear at once that its server is down.
  return {parse_address(arguments.required("to")),
          arguments.has("wait") ? patience_of(arguments) : std::chrono::seconds(0),
          make_channel(arguments.required("channel"), std::nullopt),
          direction,
          arguments.has("quiet"),
          Key(given_or_fresh_seed(arguments))};
}

}  // namespace

std::vector<Option> raw_options() {
  return {{"raw", "", "Relay any program's TCP connections, flipping their bits"},
          {"direction", "WAY", "With --raw, where the noise is: forward (to the server), back, or both (the default)"},
          {"seed", "N", "With --raw, the seed of the noise (default: a fresh one)"}};
}

int run_raw_relay(const Arguments& arguments) {
  const Settings settings = settings_of(arguments);
  if (settings.channel->basis() == Basis::kMeasured)
    throw BadInput("--raw cannot use {}, whose noise depends on how bits arrive; choose another",
                   settings.channel.spec);
  Listener listener = make_listener(arguments);
  const bool once = arguments.has("once");
  std::stop_source stopping;
  std::list<std::future<bool>> relays;
  std::uint64_t accepted = 0;
  const int signal = listener.accept([&](Socket client) {
    if (!once)
      relays.remove_if(
          [](const auto& it) { return it.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    try {
      if (relays.size() == (once ? 1 : kMaxConnections)) throw Failure("there are {} already", relays.size());
      relays.push_back(std::async(std::launch::async, [&, number = ++accepted, socket = std::move(client)]() mutable {
        const AtExit stop_if_once([&] {
          if (once) listener.stop();
        });
        return relay(std::move(socket), number, settings, stopping.get_token());
      }));
    } catch (const std::exception& error) {
      spdlog::warn("refused a connection: {}", cause_of(error));
    }
  });
  stopping.request_stop();
  if (signal != 0) return exit_status_of_signal(signal);
  return relays.front().get() ? kDone : kFailed;
}

}  // namespace noisewire
