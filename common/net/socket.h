#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>

#include "common/net/address.h"
#include "common/support/descriptor.h"

namespace noisewire {

/// A connection could not be made, or is over.
class SocketError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The peer has sent all that it will, and said so.
class EndOfStream : public SocketError {
 public:
  EndOfStream() : SocketError("it closed the connection") {}
};

/// A connected TCP socket that never blocks. With `Listener`, it keeps Asio's headers to one source file.
class Socket {
 public:
  /// Tries until `patience` runs out, calling `between_tries`, which may throw. Throws SocketError.
  static Socket connect(const Address& to, std::chrono::milliseconds patience,
                        const std::function<void()>& between_tries);

  explicit Socket(Descriptor connected);
  Socket(Socket&&) noexcept;
  ~Socket();

  /// These two return the bytes moved, which may be none. They throw SocketError once the connection is over.
  std::size_t read_some(std::span<std::uint8_t> into);
  std::size_t write_some(std::span<const std::span<const std::uint8_t>> parts);

  /// Fails every later call. Any thread may call this.
  void shut_down();
  /// Tells the peer that nothing more will come, while still reading.
  void finish_sending();
  /// Makes closing a reset, which the peer cannot take for a clean end.
  void reset_on_close();

  int descriptor() const;
  /// The other end.
  const Address& remote() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

class Listener {
 public:
  /// Port 0 asks for a free one. Throws Failure.
  explicit Listener(const Address& address);
  /// Takes over a socket that a parent process is listening on.
  explicit Listener(Descriptor listening);
  Listener(Listener&&) noexcept;
  ~Listener();

  Address address() const;
  int descriptor() const;

  /// Hands each connection to `take`, on this thread, until `stop`, SIGINT or SIGTERM. Returns the signal, or 0.
  int accept(const std::function<void(Socket)>& take);
  /// Any thread may call this.
  void stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace noisewire
