#include <poll.h>

#include <fstream>
#include <future>
#include <list>
#include <thread>

#include "common/net/connection.h"
#include "common/net/messages.h"
#include "tests/link_support/json_output.h"
#include "tests/support/sanitizers.h"

namespace noisewire {
namespace {

using testing::HasSubstr;

Message opening(std::uint32_t version = kProtocolVersion) {
  static std::uint64_t run_id = 0;
  Message message;
  message.envelope.mutable_open()->set_version(version);
  message.envelope.mutable_open()->set_run_id(++run_id);
  message.envelope.mutable_open()->set_through_channel(true);
  return message;
}

Message starting(const PointSpec& spec) {
  Message message;
  to_wire(spec, *message.envelope.mutable_start_point()->mutable_point());
  return message;
}

Socket socket_to(const Process& server) {
  return Socket::connect(parse_address(server.port()), {}, [] {});
}

/// The error with which the other end closes the connection.
std::string last_words(Connection& connection) try {
  for (;;) connection.read();
} catch (const std::exception& error) {
  return error.what();
}

std::string answer_to(const Process& server, std::string_view bytes) {
  Socket socket = socket_to(server);
  const std::span<const std::uint8_t> part(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  socket.write_some({&part, 1});
  Connection connection("server", std::move(socket));
  return last_words(connection);
}

std::string answer_to(const Process& server, const std::vector<Message>& messages) {
  Connection connection("server", socket_to(server));
  for (const Message& message : messages) connection.write(message);
  return last_words(connection);
}

/// A long-lived channel and receiver.
class HostilePeer : public testing::Test {
 protected:
  Words sender() const {
    return {"noisewire-sender", "--to",    channel_.port(), "--code", "hamming:7",
            "--channel",        "bsc:0.1", "--bits",        "1e5",    "--json"};
  }
  static void expect_sound(const Outcome& outcome) {
    static const auto expected =
        counts_in(ask({"run", "--code", "hamming:7", "--channel", "bsc:0.1", "--bits", "1e5"}));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(counts_in(nlohmann::json::parse(outcome.out)), expected);
  }
  void TearDown() override { expect_sound(Process(sender()).wait()); }

  Scratch scratch_;
  Process receiver_{{"noisewire-receiver", "--listen", "0", "--json", "--output", scratch_.path("out")}};
  Process channel_{{"noisewire-channel", "--listen", "0", "--to", receiver_.port()}};
};

TEST_F(HostilePeer, JunkIsRefusedWithItsCause) {
  using namespace std::string_view_literals;
  for (const Process* server : {&channel_, &receiver_}) {
    EXPECT_THAT(answer_to(*server, "GET / HTTP/1.1\r\n\r\n"), HasSubstr("announced a message of 1195725856 bytes"));
    EXPECT_THAT(answer_to(*server, "\xff\xff\xff\xff"), HasSubstr("4294967295 bytes"));
    EXPECT_THAT(answer_to(*server, "\0\0\0\3\xff\xff\xff"sv), HasSubstr("malformed"));
    EXPECT_THAT(answer_to(*server, {opening(99)}), HasSubstr("version 99"));
    EXPECT_THAT(answer_to(*server, {opening(), to_message({})}), HasSubstr("out of turn"));
  }
}

TEST_F(HostilePeer, BatchesAndPointsOutOfRangeAreRefused) {
  const PointSpec good = specify_point("none", "bsc:0.1");
  PointSpec huge = good, lying = good, reading = good;
  huge.shape = {1, std::size_t{1} << 40, std::size_t{1} << 40};
  lying.code = "turbo:k=1048576";
  reading.channel = "trace:file=" + scratch_.write("marks", "0101");
  std::vector<std::uint8_t> payload(1);
  const Message batch = to_message({.id = {0, 8}, .payload = payload});
  for (const Process* server : {&channel_, &receiver_}) {
    EXPECT_THAT(answer_to(*server, {opening(), starting(huge)}), HasSubstr("at most"));
    EXPECT_THAT(answer_to(*server, {opening(), starting(lying)}), HasSubstr("does not have the k"));
    EXPECT_THAT(answer_to(*server, {opening(), starting(reading)}), HasSubstr("did not come with the spec"));
    EXPECT_THAT(answer_to(*server, {opening(), starting(good), batch, batch}), HasSubstr("repeated"));
    EXPECT_THAT(answer_to(*server, {opening(), starting(good), to_message({.id = {0, 1U << 30}})}),
                HasSubstr("blocks"));
  }
}

TEST_F(HostilePeer, AFileThatEndsEarlyIsNotKept) {
  PointSpec spec = specify_point("none", "bsc:0");
  spec.file = FileHeader{.bytes = 10, .compression = "none"};
  Message end;
  end.envelope.mutable_end();
  EXPECT_THAT(answer_to(channel_, {opening(), starting(spec), end}), HasSubstr("0 of the file's 1 chunks"));
  EXPECT_THAT(scratch_.names(), testing::IsEmpty());
}

TEST_F(HostilePeer, OneThatSaysNothingOrStallsIsDroppedWhileOthersRun) {
  std::list<Socket> peers;
  for (const Process* server : {&channel_, &receiver_}) {
    peers.push_back(socket_to(*server));
    const std::array<std::uint8_t, 5> half_a_message = {0, 0, 0, 9, 10};
    const std::span<const std::uint8_t> part = half_a_message;
    peers.emplace_back(socket_to(*server)).write_some({&part, 1});
  }
  expect_sound(Process(sender()).wait());
  for (const Process* server : {&channel_, &receiver_})
    eventually([&] { return server->err().find("silent") != server->err().rfind("silent"); }, "both are dropped");
}

TEST_F(HostilePeer, OneThatNeverReadsIsDroppedWhileOthersRun) {
  // A connection reads while it waits to write, so this peer frames its messages for itself.
  const auto never_read = [](const Process& server) {
    Socket socket = socket_to(server);
    const auto put = [&](const Message& message) {
      const Framed framed(message);
      for (auto part : framed.parts) {
        while (!part.empty()) {
          pollfd writable{.fd = socket.descriptor(), .events = POLLOUT};
          poll(&writable, 1, -1);
          part = part.subspan(socket.write_some({&part, 1}));
        }
      }
    };
    put(opening());
    put(starting(specify_point("none", "bsc:0.1")));
    std::vector<std::uint8_t> payload(1);
    for (std::uint64_t number = 0;; ++number) put(to_message({.id = {number, 8}, .payload = payload}));
  };
  auto on_channel = std::async(std::launch::async, never_read, std::cref(channel_));
  expect_sound(Process(sender()).wait());
  EXPECT_THROW(on_channel.get(), SocketError);
  eventually([&] { return channel_.err().find("it has read nothing") != std::string::npos; }, "the cause is named");
}

TEST_F(HostilePeer, OneThatReadsLateStillGetsTheLastMessage) {
  // Far more than this end's socket holds, so most of it waits in the channel's, while heartbeats go the other way.
  constexpr std::uint64_t kBatches = 4000;
  Connection connection("channel", socket_to(channel_));
  connection.write(opening());
  connection.write(starting(specify_point("none", "bsc:0.1")));
  std::vector<std::uint8_t> payload(1);
  for (std::uint64_t number = 0; number < kBatches; ++number)
    connection.write(to_message({.id = {number, 8}, .payload = payload}));
  Message end;
  end.envelope.mutable_end();
  connection.write(end);
  std::this_thread::sleep_for(std::chrono::milliseconds(2500));
  connection.read(proto::Envelope::kReady);
  for (std::uint64_t number = 0; number < kBatches; ++number) connection.read(proto::Envelope::kTally);
  EXPECT_NO_THROW(connection.read(proto::Envelope::kDone));
}

TEST_F(HostilePeer, AHundredSendersAtOnceEachGetTheirCounts) {
  std::list<Process> senders;
  for (int count = 0; count < 100; ++count) senders.emplace_back(sender());
  for (Process& process : senders) expect_sound(process.wait());
}

TEST_F(HostilePeer, AThousandRunsLeaveNoDescriptorsOrMemoryBehind) {
  const auto run = [&](int times) {
    std::vector<std::uint8_t> payload(2048);
    Message end;
    end.envelope.mutable_end();
    for (const PointSpec spec = specify_point("none", "bsc:0.1"); times > 0; --times) {
      Connection connection("channel", socket_to(channel_));
      for (const Message& message :
           {opening(), starting(spec), to_message({.id = {0, 16384}, .payload = payload}), end})
        connection.write(message);
      for (const auto kind : {proto::Envelope::kReady, proto::Envelope::kTally, proto::Envelope::kDone})
        connection.read(kind);
    }
  };
  const auto descriptors = [](const Process& server) {
    return std::distance(std::filesystem::directory_iterator("/proc/" + std::to_string(server.pid()) + "/fd"), {});
  };
  const auto resident_pages = [](const Process& server) {
    long total = 0, resident = 0;
    std::ifstream("/proc/" + std::to_string(server.pid()) + "/statm") >> total >> resident;
    return resident;
  };
  run(100);
  const std::array before = {std::pair(descriptors(channel_), resident_pages(channel_)),
                             std::pair(descriptors(receiver_), resident_pages(receiver_))};
  run(1000);
  for (const Process* server : {&channel_, &receiver_}) {
    const auto& earlier = before[server == &channel_ ? 0 : 1];
    eventually([&] { return descriptors(*server) <= earlier.first; }, "its connections are closed");
    if (kSanitized) continue;
    EXPECT_LT(resident_pages(*server) - earlier.second, 500) << "half a page for each run";
  }
}

}  // namespace
}  // namespace noisewire
