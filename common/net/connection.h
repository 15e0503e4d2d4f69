#pragma once

#include <exception>
#include <initializer_list>
#include <mutex>
#include <vector>

#include "common/bits/bits.h"
#include "common/net/framing.h"
#include "common/net/socket.h"
#include "common/spec/attachments.h"

namespace noisewire {

/// The longest message before a run is open, and the longest after, apart from a batch's bulk.
inline constexpr std::size_t kMaxOpeningBytes = 1 << 13, kMaxMessageBytes = kMaxAttachmentBytes + (1 << 24);

/// Messages to and from one peer, for one thread. It beats once a second from another thread, however long this one
/// computes, so a peer that is silent for five seconds has stopped rather than slowed. Calls throw Failure once the
/// peer is lost, and rethrow an error that the peer sends.
class Connection {
 public:
  /// `role` is what messages call the peer: "channel", say.
  static std::unique_ptr<Connection> connect(std::string_view role, const Address& to,
                                             std::chrono::milliseconds patience,
                                             const std::function<void()>& between_tries);
  Connection(std::string_view role, Socket socket);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  /// "the channel at 127.0.0.1:9000".
  const std::string& peer() const { return peer_; }
  /// Longer messages are refused unread. For others, memory grows only as their bytes arrive.
  void limit_messages_to(std::size_t bytes) { most_bytes_ = bytes; }

  /// The next message other than a heartbeat. It is valid until the next call that reads.
  Message& read();
  /// The same, refusing any other kind.
  Message& read(proto::Envelope::KindCase kind);
  /// Null if no whole message has come yet.
  Message* try_read();
  /// Returns once one of them may have something to read.
  static void wait_for(std::initializer_list<Connection*> connections);

  void write(const Message& message);
  /// Tells the peer why the run is over, if it is still listening.
  void send_error(const std::exception& error) noexcept;
  /// Waits for the peer to close first. Otherwise its next heartbeat would draw a reset, which discards whatever is
  /// still on its way there.
  void see_off() noexcept;
  [[noreturn]] void refuse(const Message& unexpected) const;

  /// These two are for other threads.
  void shut_down() { socket_.shut_down(); }
  void beat();

 private:
  bool fill(std::span<std::uint8_t> into);
  void wait_to_write();
  void add_to_backlog();
  void count_silence();
  [[noreturn]] void lost(const SocketError& error) const;

  Socket socket_;
  std::string peer_;

  std::size_t most_bytes_ = kMaxOpeningBytes;
  std::array<std::uint8_t, kLengthBytes> length_{};
  bool in_body_ = false;
  std::size_t filled_ = 0;
  Buffer<std::uint8_t> body_;
  std::vector<std::uint8_t> backlog_;  ///< What came while a write was waiting.
  Message message_;
  std::chrono::steady_clock::time_point last_counted_;
  std::chrono::steady_clock::duration silence_{};

  std::mutex writing_;
  std::size_t heartbeat_left_ = 0;
  bool broken_ = false;  ///< Nothing more may be written, as after a write that stopped in mid-message.
};

}  // namespace noisewire
