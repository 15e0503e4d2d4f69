#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

namespace noisewire {

class Connection;

/// The one thread that sends this process's heartbeats.
class Pulse {
 public:
  static Pulse& instance();

  void add(Connection& connection);
  void remove(Connection& connection);

 private:
  Pulse();

  std::mutex mutex_;
  std::condition_variable_any stopped_;
  std::set<Connection*> connections_;
  std::jthread thread_;
};

}  // namespace noisewire
