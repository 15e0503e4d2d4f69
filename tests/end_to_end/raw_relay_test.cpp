#include <poll.h>
#include <sys/socket.h>

#include <future>
#include <numeric>

#include "common/net/socket.h"
#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

void write_all(Socket& socket, std::string_view text, std::size_t piece = SIZE_MAX) {
  while (!text.empty()) {
    pollfd wait{socket.descriptor(), POLLOUT};
    poll(&wait, 1, -1);
    const std::span<const std::uint8_t> part(reinterpret_cast<const std::uint8_t*>(text.data()),
                                             std::min(piece, text.size()));
    text.remove_prefix(socket.write_some({&part, 1}));
  }
}

std::string read_to_end(Socket& socket) {
  std::string text;
  std::vector<std::uint8_t> room(1 << 16);
  try {
    for (pollfd wait{socket.descriptor(), POLLIN}; poll(&wait, 1, 60'000) > 0;)
      text.append(room.data(), room.data() + socket.read_some(room));
  } catch (const EndOfStream&) {
    return text;
  }
  throw std::runtime_error("the stream never ended");
}

class RawRelay : public testing::Test {
 protected:
  Process relay(const Words& more) const {
    return Process(Words{"noisewire-channel", "--raw", "--listen", "0", "--to", server_.address().text()} + more);
  }
  static Socket connect(const Process& relay) {
    return Socket::connect(parse_address(relay.port()), {}, [] {});
  }
  Socket accept() const {
    pollfd wait{server_.descriptor(), POLLIN};
    poll(&wait, 1, 60'000);
    return Socket(Descriptor(::accept(server_.descriptor(), nullptr, nullptr)));
  }

  /// What the server gets, and then what the client gets of its reply, which it sends only after the client's end.
  std::pair<std::string, std::string> exchange(const Process& relay, const std::string& text, std::size_t piece) const {
    Socket client = connect(relay), server = accept();
    const auto pass = [&](Socket& from, Socket& to) {
      auto reading = std::async(std::launch::async, read_to_end, std::ref(to));
      write_all(from, text, piece);
      from.finish_sending();
      return reading.get();
    };
    std::string forward = pass(client, server);
    return {std::move(forward), pass(server, client)};
  }

  Listener server_{Address()};
};

std::size_t ones_in(const std::string& bytes) {
  return std::transform_reduce(bytes.begin(), bytes.end(), 0, std::plus(),
                               [](unsigned char byte) { return std::popcount(byte); });
}

TEST_F(RawRelay, FlipsDependOnTheSeedTheConnectionAndTheOffsetAlone) {
  const std::string zeros(300'000, '\0');
  const Words noise = {"--channel", "burst:ber=0.01,length=50", "--seed", "5"};
  const Process one = relay(noise);
  Process other = relay(noise + Words{"--once"});
  const auto [forward, back] = exchange(one, zeros, SIZE_MAX);
  EXPECT_EQ(forward.size(), zeros.size());
  EXPECT_TRUE(forward != back);
  EXPECT_TRUE(exchange(other, zeros, 37) == std::pair(forward, back));
  EXPECT_TRUE(exchange(one, zeros, SIZE_MAX).first != forward) << "a second connection meets other noise";
  const Outcome outcome = other.wait();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, testing::HasSubstr("forward 300000 bytes, " + std::to_string(ones_in(forward)) +
                                              " flips; back 300000 bytes, " + std::to_string(ones_in(back))));
}

TEST_F(RawRelay, NoiseCanBeInOneDirection) {
  const auto [forward, back] = exchange(relay({"--channel", "bsc:1", "--direction", "back"}), "\x0F", 1);
  EXPECT_EQ(forward, "\x0F");
  EXPECT_EQ(back, "\xF0");
}

TEST_F(RawRelay, AStalledConnectionPushesBackAndHoldsNoOtherUp) {
  const Process running = relay({"--channel", "bsc:0"});
  Socket client = connect(running);
  const Socket never_reads = accept();
  const std::vector<std::uint8_t> megabyte(1 << 20);
  const std::span<const std::uint8_t> part = megabyte;
  std::size_t taken = 0;
  for (pollfd wait{client.descriptor(), POLLOUT}; taken < (1U << 30) && poll(&wait, 1, 200) > 0;)
    taken += client.write_some({&part, 1});
  EXPECT_LT(taken, 1U << 27) << "only the system's socket buffers may fill";
  EXPECT_EQ(exchange(running, "hello", 1).second, "hello");
}

TEST_F(RawRelay, AResetIsNotPassedOnAsACleanEnd) {
  const Process running = relay({"--channel", "bsc:0"});
  Socket client = connect(running);
  write_all(client, "request");
  accept().reset_on_close();
  EXPECT_THROW(read_to_end(client), SocketError);
}

}  // namespace
}  // namespace noisewire
