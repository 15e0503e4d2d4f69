#pragma once

#include <condition_variable>

#include "common/app/command_line.h"
#include "common/net/connection.h"
#include "common/support/at_exit.h"

namespace noisewire {

/// `--listen`, `--once` and the other options that the channel and the receiver share.
std::vector<Option> server_options();

inline constexpr std::size_t kMaxConnections = 4096;

/// Listens where those options say, with room for `kMaxConnections` if the system allows it.
Listener make_listener(const Arguments& arguments);

/// The network shell of the channel and the receiver: one thread for each lane that connects.
class Server {
 public:
  /// Serves one lane, from just after its opening, and returns its exit status.
  using LaneHandler = std::function<int(Connection& upstream, const proto::Open& open)>;

  /// Who connects.
  enum Upstream { kSender, kChannel };

  Server(const Arguments& arguments, Upstream upstream);

  std::size_t threads() const { return threads_; }
  /// Runs `work` once fewer than `--threads` others are running.
  template <typename Work>
  auto compute(const Work& work) {
    take_core();
    const AtExit release([this] { free_core(); });
    return work();
  }

  /// Until a signal, or with `--once` until the first run ends. Returns the exit status.
  int serve(const LaneHandler& handler);

 private:
  void serve_lane(Connection& upstream, const LaneHandler& handler);
  void admit(const proto::Open& open);
  void take_core();
  void free_core();

  const Upstream upstream_;
  const bool once_;
  const std::size_t threads_;
  Listener listener_;

  std::mutex mutex_;
  std::condition_variable core_freed_;
  std::size_t busy_cores_ = 0;
  std::optional<std::uint64_t> only_run_;
  int status_ = 0;
};

}  // namespace noisewire
