#pragma once

#include <string>
#include <vector>

namespace noisewire {

/// The command lines of the three programs, short of their addresses.
struct Launch {
  std::vector<std::string> sender, channel, receiver;
};

/// Runs the three on free loopback ports, and returns the sender's exit status. None outlives this process.
int launch(const Launch& words);

}  // namespace noisewire
