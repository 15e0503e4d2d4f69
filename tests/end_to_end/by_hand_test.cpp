#include <csignal>

#include "common/net/socket.h"
#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using testing::HasSubstr;

std::string free_port() { return std::to_string(Listener(Address()).address().port); }

TEST(ByHand, TheThreeComeUpInAnyOrder) {
  const Scratch scratch;
  const std::string first = free_port(), second = free_port();
  Process sender({"noisewire-sender", "--to", "localhost:" + first, "--code", "turbo:k=40", "--file",
                  scratch.write("in", "hello")});
  eventually([&] { return sender.err().find("waiting") != std::string::npos; }, "the sender waits");
  Process channel({"noisewire-channel", "--listen", first, "--to", second, "--channel", "awgn:ebn0=9", "--once"});
  eventually([&] { return channel.err().find("waiting") != std::string::npos; }, "the channel waits");
  Process receiver({"noisewire-receiver", "--listen", second, "--once", "--output", scratch.path("out")});
  for (Process* process : {&sender, &channel, &receiver}) EXPECT_EQ(process->wait().status, 0) << process->err();
  EXPECT_EQ(scratch.read("out"), "hello");
  EXPECT_THAT(receiver.out(), HasSubstr("The file arrived whole"));
}

class Servers : public testing::Test {
 protected:
  Outcome send(const Words& more) {
    return Process(Words{"noisewire-sender", "--to", channel_.port(), "--json"} + more).wait();
  }

  Scratch scratch_;
  Process receiver_{{"noisewire-receiver", "--listen", "0", "--json", "--output", scratch_.path("out")}};
  Process channel_{{"noisewire-channel", "--listen", "0", "--to", receiver_.port(), "--channel", "bsc:1%"}};
};

TEST_F(Servers, ServeOneRunAfterAnotherAndReportEachOnALine) {
  const Words point = {"--code", "hamming:7", "--bits", "1e6"};
  const auto expected = counts_in(ask(Words{"run", "--channel", "bsc:0.01"} + point));
  for (int run = 0; run < 3; ++run) EXPECT_EQ(counts_in(nlohmann::json::parse(send(point).out)), expected);
  std::istringstream lines(receiver_.out());
  int reports = 0;
  for (std::string line; std::getline(lines, line); ++reports)
    EXPECT_EQ(counts_in(nlohmann::json::parse(line)), expected);
  EXPECT_EQ(reports, 3);
  kill(receiver_.pid(), SIGTERM);
  EXPECT_EQ(receiver_.wait().status, 143);
}

TEST_F(Servers, AChannelWithItsOwnNoiseRefusesAnother) {
  const Outcome outcome = send({"--code", "none", "--channel", "bsc:0.2"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("was started with bsc:p=0.01"));
  EXPECT_EQ(send({"--code", "none", "--channel", "bsc:0.01"}).status, 0);
}

TEST_F(Servers, AReceiverNeverReplacesTheInput) {
  EXPECT_EQ(send({"--code", "none", "--file", scratch_.write("out", "precious")}).status, 2);
  EXPECT_EQ(scratch_.read("out"), "precious");
}

TEST_F(Servers, ASenderAimedAtTheReceiverIsRefused) {
  const Outcome outcome =
      Process({"noisewire-sender", "--to", receiver_.port(), "--code", "none", "--channel", "bsc:0.3"}).wait();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("this is the receiver"));
}

TEST_F(Servers, APortInUseIsNamed) {
  const Outcome outcome = Process({"noisewire-receiver", "--listen", receiver_.port()}).wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot listen on 127.0.0.1:" + receiver_.port()));
}

TEST(ByHand, APeerThatNeverComesIsNamed) {
  const Outcome outcome = Process({"noisewire-sender", "--to", free_port(), "--code", "none", "--wait", "0.1"}).wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot reach the channel"));
}

}  // namespace
}  // namespace noisewire
