#pragma once

#include <sys/types.h>

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "common/bits/bits.h"
#include "common/support/descriptor.h"

namespace noisewire {

/// A shell command that a user gave on the command line.
struct UserCommand {
  std::string line;
  /// How long it may go without reading or writing, when an answer is due.
  std::chrono::milliseconds patience{};
};

/// A running command that answers requests. Each request and answer is a length, four bytes and little-endian, and
/// that many bytes. Neither it nor anything that it starts outlives this object, or this process.
class Coprocess {
 public:
  /// `role` is what messages call it. `variables` are NAME=VALUE, added to its environment.
  Coprocess(std::string_view role, const UserCommand& command, std::vector<std::string> variables);
  Coprocess(const Coprocess&) = delete;
  Coprocess& operator=(const Coprocess&) = delete;
  ~Coprocess();

  /// The answer must have one of two sizes, and is valid until the next call. Throws Failure.
  std::span<const std::uint8_t> ask(std::span<const std::byte> request, std::size_t size, std::size_t other_size);
  /// Throws Failure, naming it and quoting the end of its standard error.
  [[noreturn]] void fail(std::string_view what);

 private:
  void receive(std::span<std::uint8_t> into);
  void send_some();
  void hear_errors();
  std::string how_it_ended();

  std::string name_;
  std::chrono::milliseconds patience_;
  Descriptor input_, output_, errors_, lifeline_;
  pid_t pid_ = 0;
  std::vector<std::byte> request_;
  std::size_t sent_ = 0;
  Buffer<std::uint8_t> answer_;
  std::string last_errors_;
};

}  // namespace noisewire
