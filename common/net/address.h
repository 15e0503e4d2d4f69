#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/app/arguments.h"

namespace noisewire {

struct Address {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;

  std::string text() const;
};

/// `PORT` (on loopback), `HOST:PORT` or `[IPv6]:PORT`. Throws BadInput.
Address parse_address(std::string_view text);

/// `--to` and `--wait`, for a program that connects to the one that plays `role`.
std::vector<Option> client_options(const std::string& role);
std::chrono::milliseconds patience_of(const Arguments& arguments);

}  // namespace noisewire
