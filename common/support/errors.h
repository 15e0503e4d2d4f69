#pragma once

#include <stdexcept>
#include <utility>

#include "common/support/format.h"

namespace noisewire {

/// What a user or a peer asked for cannot be done. The message is one line that names the cause and a valid choice.
class BadInput : public std::runtime_error {
 public:
  template <typename... Args>
  explicit BadInput(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// Something went wrong while running: a peer was lost, a write failed.
class Failure : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Failure(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

}  // namespace noisewire
