#include "common/net/pulse.h"

#include "common/net/connection.h"

namespace noisewire {

Pulse& Pulse::instance() {
  static Pulse pulse;
  return pulse;
}

Pulse::Pulse()
    : thread_([this](const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (!stopped_.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); }))
          for (Connection* connection : connections_) connection->beat();
      }) {}

void Pulse::add(Connection& connection) {
  const std::scoped_lock lock(mutex_);
  connections_.insert(&connection);
}

void Pulse::remove(Connection& connection) {
  const std::scoped_lock lock(mutex_);
  connections_.erase(&connection);
}

}  // namespace noisewire
