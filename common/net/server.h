#pragma once

#include <semaphore>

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

  explicit Server(const Arguments& arguments);

  std::size_t threads() const { return threads_; }
  /// Runs `work` once fewer than `--threads` others are running.
  template <typename Work>
  auto compute(const Work& work) {
    cores_.acquire();
    const AtExit release([this] { cores_.release(); });
    return work();
  }

  /// Until a signal, or with `--once` until the first run ends. `upstream_role` is who connects. Returns the exit
  /// status.
  int serve(std::string_view upstream_role, const LaneHandler& handler);

 private:
  void serve_lane(Connection& upstream, const LaneHandler& handler);
  void admit(const proto::Open& open);

  const bool once_;
  const std::size_t threads_;
  std::counting_semaphore<> cores_;
  Listener listener_;
  std::string upstream_role_;

  std::mutex mutex_;
  std::optional<std::uint64_t> only_run_;
  int status_ = 0;
};

}  // namespace noisewire
