#pragma once

#include <chrono>

#include "common/measure/link.h"
#include "common/net/address.h"

namespace noisewire {

/// Connects to a channel, waiting up to `patience` for it. Each lane is a connection of its own.
std::unique_ptr<Link> connect_link(const Address& channel, std::chrono::milliseconds patience);

}  // namespace noisewire
