#include <list>

#include "common/net/socket.h"
#include "common/support/format.h"
#include "tests/link_support/json_output.h"
#include "tests/support/sanitizers.h"

namespace noisewire {
namespace {

using testing::HasSubstr;

constexpr std::uint64_t kMebibyte = 1 << 20;

Words within(int megabytes, const Words& command) {
  return Words{"sh", "-c", fmt::format(R"(ulimit -v {}000 && ulimit -s 8192 && exec "$@")", megabytes), "sh"} + command;
}

Words run(const std::string& code, const std::string& channel) {
  return {"run", "--code", code, "--channel", channel, "--bits", "1"};
}

class Limits : public testing::Test {
 protected:
  void SetUp() override {
    if (kSanitized) GTEST_SKIP() << "a sanitizer cannot start under ulimit -v";
  }

  static void expect_done(const Words& words) {
    const Outcome outcome = Process(within(1000, Words{"noisewire"} + words)).wait();
    EXPECT_EQ(outcome.status, 0) << testing::PrintToString(words) << outcome.err;
  }

  static void expect_one_line(int megabytes, const Words& words, int status, const std::string& cause) {
    const Outcome outcome = Process(within(megabytes, Words{"noisewire"} + words)).wait();
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  }

  /// In less memory than the work would need, which shows that none was begun.
  static void expect_refused(const Words& words, const std::string& cause) { expect_one_line(200, words, 2, cause); }

  /// It takes no room on the disk.
  std::string file_of(std::uint64_t bytes) const {
    const std::string path = scratch_.write("large", "");
    std::filesystem::resize_file(path, bytes);
    return path;
  }

  const Scratch scratch_;
};

TEST_F(Limits, OrdinaryRunsFitInAGigabyteOnManyCores) {
  for (const char* code : {"hamming:7", "turbo", "ldpc", "rs+interleave:depth=5+conv"})
    expect_done({"run", "--code", code, "--channel", "awgn:4", "--bits", "4e6", "--threads", "24"});
  expect_done({"send", project_file("examples/sample.png"), "--code", "turbo", "--channel", "bsc:0.01"});
}

TEST_F(Limits, OnBlocks) {
  expect_done(run("repetition:256+interleave:depth=1048576", "bsc:0.1"));
  expect_refused(run("repetition:257+interleave:depth=1048576", "bsc:0.1"), "the most is 268435456");
  expect_refused(run("none+interleave:depth=1048577", "bsc:0.1"), "1 to 1048576");
  expect_refused(run("polar:n=2097152", "bsc:0.1"), "to 1048576");
}

TEST_F(Limits, OnSpecsPointsAndThreads) {
  const std::string longest_chain = "none+none+none+none+none+none+none+none";
  expect_done(run(longest_chain, "bsc:0.1"));
  expect_refused(run(longest_chain + "+none", "bsc:0.1"), "8 links");
  expect_done(run("none" + std::string(4092, ' '), "bsc:0.1"));
  expect_refused(run("none" + std::string(4093, ' '), "bsc:0.1"), "4096 characters");
  expect_refused(run("none", "bsc") + Words{"--sweep", "p=0:1e-4:1"}, "10001 values; the most is 10000");
  expect_refused(run("none", "bsc") + Words{"--sweep", "p=0:1e-300:1"}, "1e+300 values");
  expect_refused(run("repetition", "bsc") + Words{"--sweep", "p=0:1e-3:1", "--sweep", "n=1:1:10"}, "10000 points");
  expect_refused(run("none", "bsc:0.1") + Words{"--threads", "1025"}, "1 to 1024");
}

TEST_F(Limits, OnMatricesAndPictures) {
  const auto with_matrix = [&](const std::string& text) {
    return run("ldpc:file=" + scratch_.write("H", text), "bsc:0.01");
  };
  expect_done(with_matrix("2 1 131072\n0 1\n"));
  expect_refused(with_matrix("2 1 131073\n0 1\n"), "1 to 262144 columns");
  std::string dense = "16 9 16384\n";
  for (int row = 0; row < 9; ++row) dense += "0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5\n";
  expect_refused(with_matrix(dense), "2097152 ones");
  const std::string picture = scratch_.write("p.pgm", "P5 8193 4096 255\n");
  expect_refused({"send", picture, "--as", "pixels", "--code", "none", "--channel", "bsc:0"}, "33554432 pixels");
}

TEST_F(Limits, OnFilesHoldBeforeTheyAreRead) {
  expect_refused(run("none", "trace:file=" + file_of(256 * kMebibyte + 1)), "the most is 256 MiB");
  expect_refused({"report", file_of(256 * kMebibyte + 1)}, "the most is 256 MiB");
  expect_refused({"entropy", "--counts", file_of(16 * kMebibyte + 1)}, "the most is 16 MiB");
  expect_refused({"run", file_of(4 * kMebibyte + 1)}, "the most is 4 MiB");
  std::string deep_key;
  while (deep_key.size() < 200'000) deep_key += "a.";
  expect_refused({"run", scratch_.write("deep.toml", deep_key + "a = 1")}, "20000 dots");
}

TEST_F(Limits, OnAllTheFilesOfARunHoldBeforeItsFirstPoint) {
  const std::string path = scratch_.write("marks", "0101 #");
  std::filesystem::resize_file(path, 128 * kMebibyte + 1);
  const Words channels = {"--channel", "trace:file=" + scratch_.path("./marks"), "--in-process"};
  expect_one_line(1000, run("none", "trace:file=" + path) + channels, 2, "256 MiB in all");
}

TEST_F(Limits, TooLittleMemoryIsNamedAsTheCause) {
  for (const Words& where : {Words{}, Words{"--in-process"}}) {
    expect_one_line(200, run("repetition:256+interleave:depth=1048576", "awgn:1") + where, 1, "out of memory");
    const Words crowd = {"run", "--code", "none", "--channel", "bsc:0.1", "--bits", "1e12", "--threads", "1024"};
    expect_one_line(200, crowd + where, 1, "use fewer --threads");
  }
}

TEST_F(Limits, AServerThatRunsOutOfThreadsRefusesAndCarriesOn) {
  const Process receiver(within(400, {"noisewire-receiver", "--listen", "0"}));
  const Process channel({"noisewire-channel", "--listen", "0", "--to", receiver.port()});
  std::list<Socket> crowd;
  while (crowd.size() < 100) crowd.push_back(Socket::connect(parse_address(receiver.port()), {}, [] {}));
  eventually([&] { return receiver.err().find("out of memory") != std::string::npos; }, "it refuses one");
  crowd.clear();
  const Words sender = {"noisewire-sender", "--to",    channel.port(), "--code", "none",
                        "--channel",        "bsc:0.1", "--threads",    "1"};
  eventually([&] { return Process(sender).wait().status == 0; }, "it serves again");
}

}  // namespace
}  // namespace noisewire
