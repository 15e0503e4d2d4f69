#include "common/net/socket.h"

#include <fcntl.h>

#include <thread>
#include <utility>  // Asio 1.74 uses it without including it.

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/container/small_vector.hpp>

#include "common/support/errors.h"

namespace noisewire {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

constexpr auto kRetryPause = 50ms, kLongestTry = 3000ms;

/// Connected sockets belong to a context that never runs: their own threads wait on them, and nothing else wakes.
asio::io_context& idle_context() {
  static asio::io_context context;
  return context;
}

/// Asio needs a protocol to adopt a descriptor, but reads addresses from the socket itself.
const tcp& any_protocol() {
  static const tcp protocol = tcp::v6();
  return protocol;
}

Address address_of(const tcp::endpoint& endpoint) { return {endpoint.address().to_string(), endpoint.port()}; }

std::size_t moved(std::size_t bytes, const error_code& error) {
  if (error == asio::error::eof) throw EndOfStream();
  if (error && error != asio::error::would_block) throw SocketError(error.message());
  return bytes;
}

Descriptor try_to_connect(const tcp::endpoint& to, error_code& error) {
  asio::io_context context;
  tcp::socket socket(context);
  error = asio::error::timed_out;
  socket.async_connect(to, [&](error_code result) {
    // With nobody listening on a loopback port, TCP can connect a socket to itself.
    error_code ignored;
    error = !result && socket.local_endpoint(ignored) == to ? asio::error::connection_refused : result;
  });
  context.run_for(kLongestTry);
  return Descriptor(error ? -1 : socket.release());
}

/// Each address of a name gets its own time, since one that is unreachable may never answer.
Descriptor try_to_connect(const Address& to, error_code& error) {
  tcp::resolver resolver(idle_context());
  for (const auto& entry : resolver.resolve(to.host, std::to_string(to.port), tcp::resolver::numeric_service, error))
    if (Descriptor connected = try_to_connect(entry.endpoint(), error)) return connected;
  return Descriptor();
}

}  // namespace

struct Socket::State {
  tcp::socket socket{idle_context()};
  Address remote;
};

Socket Socket::connect(const Address& to, std::chrono::milliseconds patience,
                       const std::function<void()>& between_tries) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (error_code error;; std::this_thread::sleep_for(kRetryPause)) {
    if (Descriptor connected = try_to_connect(to, error)) return Socket(std::move(connected));
    if (std::chrono::steady_clock::now() >= deadline) throw SocketError(error.message());
    between_tries();
  }
}

Socket::Socket(Descriptor connected) : state_(std::make_unique<State>()) {
  fcntl(connected.get(), F_SETFD, FD_CLOEXEC);
  state_->socket.assign(any_protocol(), connected.release());
  // If the peer has left already, the first read says so.
  error_code ignored;
  std::ignore = state_->socket.non_blocking(true, ignored);
  std::ignore = state_->socket.set_option(tcp::no_delay(true), ignored);
  const tcp::endpoint remote = state_->socket.remote_endpoint(ignored);
  state_->remote = address_of(remote);
  // Loopback has no congestion, and a controller that paces its packets spends a tenth of a core on timers.
  if (constexpr std::string_view kPlain = "reno"; remote.address().is_loopback())
    setsockopt(descriptor(), IPPROTO_TCP, TCP_CONGESTION, kPlain.data(), kPlain.size());
}

Socket::Socket(Socket&&) noexcept = default;

Socket::~Socket() {
  // Asio's own destructor would turn a reset back into a clean close.
  if (error_code ignored; state_) std::ignore = state_->socket.close(ignored);
}

std::size_t Socket::read_some(std::span<std::uint8_t> into) {
  error_code error;
  const std::size_t bytes = state_->socket.read_some(asio::buffer(into.data(), into.size()), error);
  return moved(bytes, error);
}

std::size_t Socket::write_some(std::span<const std::span<const std::uint8_t>> parts) {
  boost::container::small_vector<asio::const_buffer, 8> buffers;
  for (const auto part : parts) buffers.emplace_back(part.data(), part.size());
  error_code error;
  const std::size_t bytes = state_->socket.write_some(buffers, error);
  return moved(bytes, error);
}

void Socket::shut_down() {
  error_code ignored;
  std::ignore = state_->socket.shutdown(tcp::socket::shutdown_both, ignored);
}

void Socket::finish_sending() {
  error_code ignored;
  std::ignore = state_->socket.shutdown(tcp::socket::shutdown_send, ignored);
}

void Socket::reset_on_close() {
  error_code ignored;
  std::ignore = state_->socket.set_option(tcp::socket::linger(true, 0), ignored);
}

int Socket::descriptor() const { return state_->socket.native_handle(); }

const Address& Socket::remote() const { return state_->remote; }

struct Listener::State {
  asio::io_context context;
  tcp::acceptor acceptor{context};

  asio::awaitable<void> accept_all(const std::function<void(Socket)>& take) {
    for (;;) {
      error_code error;
      tcp::socket socket = co_await acceptor.async_accept(asio::redirect_error(asio::use_awaitable, error));
      if (error) {  // Out of descriptors, most likely, until some connection ends.
        asio::steady_timer pause(context, kRetryPause);
        co_await pause.async_wait(asio::use_awaitable);
      } else {
        take(Socket(Descriptor(socket.release())));
      }
    }
  }
};

Listener::Listener(const Address& address) : state_(std::make_unique<State>()) {
  try {
    const auto flags = tcp::resolver::passive | tcp::resolver::numeric_service;
    const auto endpoints = tcp::resolver(state_->context).resolve(address.host, std::to_string(address.port), flags);
    state_->acceptor = tcp::acceptor(state_->context, endpoints.begin()->endpoint());
  } catch (const boost::system::system_error& error) {
    throw Failure("cannot listen on {}: {}", address.text(), error.code().message());
  }
  fcntl(descriptor(), F_SETFD, FD_CLOEXEC);
}

Listener::Listener(Descriptor listening) : state_(std::make_unique<State>()) {
  state_->acceptor.assign(any_protocol(), listening.release());
  fcntl(descriptor(), F_SETFD, FD_CLOEXEC);
}

Listener::Listener(Listener&&) noexcept = default;
Listener::~Listener() = default;

Address Listener::address() const { return address_of(state_->acceptor.local_endpoint()); }

int Listener::descriptor() const { return state_->acceptor.native_handle(); }

int Listener::accept(const std::function<void(Socket)>& take) {
  int received = 0;
  asio::signal_set signals(state_->context, SIGINT, SIGTERM);
  signals.async_wait([&](const error_code& /*error*/, int signal) {
    received = signal;
    stop();
  });
  asio::co_spawn(state_->context, state_->accept_all(take), [](const std::exception_ptr& error) {
    if (error) std::rethrow_exception(error);
  });
  state_->context.run();
  return received;
}

void Listener::stop() { state_->context.stop(); }

}  // namespace noisewire
