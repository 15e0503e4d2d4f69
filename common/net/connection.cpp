#include "common/net/connection.h"

#include <poll.h>
#include <spdlog/spdlog.h>
#include <boost/endian/conversion.hpp>

#include <algorithm>

#include "common/net/pulse.h"
#include "common/support/cause.h"
#include "common/support/errors.h"

namespace noisewire {
namespace {

using namespace std::chrono_literals;

constexpr auto kLongestSilence = 5s;
constexpr auto kPollTime = 250ms;
constexpr std::size_t kMostBacklog = 1 << 20, kFirstRoom = 1 << 21;
constexpr std::array<std::uint8_t, kLengthBytes> kHeartbeat{};

}  // namespace

std::unique_ptr<Connection> Connection::connect(std::string_view role, const Address& to,
                                                std::chrono::milliseconds patience,
                                                const std::function<void()>& between_tries) {
  bool said = false;
  const auto keep_waiting = [&] {
    if (!std::exchange(said, true)) spdlog::info("waiting for the {} at {}", role, to.text());
    between_tries();
  };
  try {
    return std::make_unique<Connection>(role, Socket::connect(to, patience, keep_waiting));
  } catch (const SocketError& error) {
    throw Failure("cannot reach the {} at {}: {}", role, to.text(), error.what());
  }
}

Connection::Connection(std::string_view role, Socket socket)
    : socket_(std::move(socket)), peer_(fmt::format("the {} at {}", role, socket_.remote().text())) {
  Pulse::instance().add(*this);
}

Connection::~Connection() { Pulse::instance().remove(*this); }

bool Connection::fill(std::span<std::uint8_t> into) {
  const std::size_t held = std::min(backlog_.size(), into.size() - filled_);
  std::copy_n(backlog_.begin(), held, into.data() + filled_);
  backlog_.erase(backlog_.begin(), backlog_.begin() + static_cast<std::ptrdiff_t>(held));
  for (filled_ += held; filled_ < into.size();) {
    const std::size_t got = socket_.read_some(into.subspan(filled_));
    if (got == 0) return false;
    filled_ += got;
    silence_ = {};
  }
  return true;
}

Message* Connection::try_read() try {
  for (;;) {
    if (!in_body_) {
      if (!fill(length_)) return nullptr;
      filled_ = 0;
    }
    const std::size_t size = boost::endian::load_big_u32(length_.data());
    if (size > most_bytes_)
      throw Failure("{} announced a message of {} bytes; the most is {}", peer_, size, most_bytes_);
    in_body_ = size > 0;
    if (!in_body_) continue;
    std::span<std::uint8_t> body;
    while (body.size() < size) {
      body = body_.take(std::min(size, 2 * filled_ + kFirstRoom));
      if (!fill(body)) return nullptr;
    }
    filled_ = 0;
    in_body_ = false;
    if (!parse_message(body, message_)) throw Failure("{} sent a malformed message", peer_);
    if (!message_.envelope.has_error()) return &message_;
    const proto::Error& error = message_.envelope.error();
    if (error.bad_input()) throw BadInput("{}", error.message());
    throw Failure("{}", error.message());
  }
} catch (const SocketError& error) {
  lost(error);
}

Message& Connection::read() {
  for (;; wait_for({this}))
    if (Message* message = try_read()) return *message;
}

Message& Connection::read(proto::Envelope::KindCase kind) {
  Message& message = read();
  if (message.envelope.kind_case() != kind) refuse(message);
  return message;
}

void Connection::wait_for(std::initializer_list<Connection*> connections) {
  std::vector<pollfd> waits;
  for (Connection* connection : connections) {
    if (!connection->backlog_.empty()) return;
    connection->count_silence();
    waits.push_back({.fd = connection->socket_.descriptor(), .events = POLLIN});
  }
  poll(waits.data(), waits.size(), kPollTime.count());
}

void Connection::count_silence() {
  // One long gap counts as a short one: this process was busy or suspended, and so perhaps was its peer.
  const auto now = std::chrono::steady_clock::now();
  silence_ += std::min<std::chrono::steady_clock::duration>(now - std::exchange(last_counted_, now), kPollTime);
  if (silence_ <= kLongestSilence) return;
  const bool heard = backlog_.size() >= kMostBacklog;
  throw Failure("lost {}: it has {} for {} s", peer_, heard ? "read nothing" : "been silent", kLongestSilence.count());
}

void Connection::write(const Message& message) {
  const Framed framed(message);
  const std::scoped_lock lock(writing_);
  std::array<std::span<const std::uint8_t>, 5> parts = {std::span(kHeartbeat).first(std::exchange(heartbeat_left_, 0))};
  std::ranges::copy(framed.parts, parts.begin() + 1);
  broken_ = true;
  try {
    for (;; wait_to_write()) {
      std::size_t written = socket_.write_some(parts), left = 0;
      for (auto& part : parts) {
        const std::size_t done = std::min(written, part.size());
        part = part.subspan(done);
        written -= done;
        left += part.size();
      }
      if (left == 0) break;
    }
  } catch (const SocketError& error) {
    // The peer may have said why before it left.
    while (try_read() != nullptr) {
    }
    lost(error);
  }
  broken_ = false;
}

void Connection::wait_to_write() {
  count_silence();
  const bool listening = backlog_.size() < kMostBacklog;
  pollfd wait{.fd = socket_.descriptor(), .events = static_cast<short>(listening ? POLLOUT | POLLIN : POLLOUT)};
  poll(&wait, 1, kPollTime.count());
  if ((wait.revents & POLLIN) != 0) add_to_backlog();
}

void Connection::add_to_backlog() {
  std::array<std::uint8_t, 4096> heard{};
  const std::size_t got = socket_.read_some(heard);
  backlog_.insert(backlog_.end(), heard.data(), heard.data() + got);
  if (got > 0) silence_ = {};
}

void Connection::beat() {
  const std::unique_lock lock(writing_, std::try_to_lock);
  if (!lock || broken_) return;
  if (heartbeat_left_ == 0) heartbeat_left_ = kHeartbeat.size();
  try {
    const std::span<const std::uint8_t> rest = std::span(kHeartbeat).first(heartbeat_left_);
    heartbeat_left_ -= socket_.write_some({&rest, 1});
  } catch (const SocketError&) {
    broken_ = true;  // The thread that owns the connection finds out for itself.
  }
}

void Connection::send_error(const std::exception& error) noexcept {
  try {
    if (const std::scoped_lock lock(writing_); broken_) return;
    Message message;
    message.envelope.mutable_error()->set_message(std::string(cause_of(error)).substr(0, kMaxOpeningBytes / 2));
    message.envelope.mutable_error()->set_bad_input(dynamic_cast<const BadInput*>(&error) != nullptr);
    write(message);
  } catch (const std::exception& also) {
    spdlog::debug("could not tell {}: {}", peer_, also.what());
  }
}

void Connection::see_off() noexcept {
  try {
    if (const std::scoped_lock lock(writing_); std::exchange(broken_, true)) return;
    socket_.finish_sending();
    for (pollfd wait{.fd = socket_.descriptor(), .events = POLLIN}; backlog_.size() < kMostBacklog; add_to_backlog()) {
      count_silence();
      poll(&wait, 1, kPollTime.count());
    }
  } catch (const std::exception& end) {
    spdlog::debug("parted from {}: {}", peer_, end.what());
  }
}

void Connection::refuse(const Message& unexpected) const {
  throw Failure("{} sent a message of kind {} out of turn", peer_, static_cast<int>(unexpected.envelope.kind_case()));
}

void Connection::lost(const SocketError& error) const { throw Failure("lost {}: {}", peer_, error.what()); }

}  // namespace noisewire
