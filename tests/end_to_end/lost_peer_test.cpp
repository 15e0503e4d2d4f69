#include <csignal>
#include <fstream>
#include <list>
#include <map>

#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using testing::HasSubstr;

std::string first_line(const std::filesystem::path& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line;
}

/// A zombie counts as gone: nothing may be there to reap an orphan.
bool is_gone(pid_t pid) {
  const std::string status = first_line("/proc/" + std::to_string(pid) + "/stat");
  return status.empty() || status.find(") Z ") != std::string::npos;
}

/// A `noisewire` command, and the three processes that it has started.
struct Launched {
  explicit Launched(const Words& words) : launcher(Words{"noisewire"} + words) {
    const std::string self = std::to_string(launcher.pid());
    eventually(
        [&] {
          std::istringstream children(first_line("/proc/" + self + "/task/" + self + "/children"));
          for (pid_t pid = 0; children >> pid;) {
            std::error_code ignored;
            const std::string name =
                std::filesystem::read_symlink("/proc/" + std::to_string(pid) + "/exe", ignored).filename();
            if (name.starts_with("noisewire-")) pids[name.substr(name.find('-') + 1)] = pid;
          }
          return pids.size() == 3;
        },
        "all three run");
  }

  /// The receiver has a thread for each lane, beside its first and the one that beats.
  void wait_until_under_way() {
    const std::filesystem::path threads = "/proc/" + std::to_string(pids["receiver"]) + "/task";
    eventually([&] { return std::distance(std::filesystem::directory_iterator(threads), {}) >= 4; }, "batches flow");
  }

  void expect_none_left() const {
    eventually([&] { return std::ranges::all_of(pids, [](const auto& role) { return is_gone(role.second); }); },
               "all end");
  }

  Process launcher;
  std::map<std::string, pid_t> pids;
};

const Words kEndless = {"run", "--code", "turbo:k=1024", "--channel", "bsc:0.1", "--bits", "1e15", "--threads", "2"};

TEST(LostPeer, AProcessThatIsKilledOrStoppedEndsTheRunAndIsNamed) {
  // Side by side, since a stopped one takes five seconds to be sure of.
  std::list<std::pair<std::string, Launched>> runs;
  for (const bool under_way : {false, true}) {
    for (const int signal : {SIGKILL, SIGSTOP}) {
      for (const char* role : {"sender", "channel", "receiver"}) {
        Launched& run = runs.emplace_back(role, kEndless).second;
        if (under_way) run.wait_until_under_way();
        kill(run.pids[role], signal);
      }
    }
  }
  for (auto& [role, run] : runs) {
    const Outcome outcome = run.launcher.wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("the " + role));
    run.expect_none_left();
  }
}

TEST(LostPeer, NoneOutlivesTheLauncher) {
  Launched run(kEndless);
  run.wait_until_under_way();
  kill(run.launcher.pid(), SIGKILL);
  EXPECT_EQ(run.launcher.wait().status, 128 + SIGKILL);
  run.expect_none_left();
}

TEST(LostPeer, SigtermReportsWhatWasMeasured) {
  Launched run(kEndless + Words{"--json"});
  run.wait_until_under_way();
  kill(run.launcher.pid(), SIGTERM);
  const Outcome outcome = run.launcher.wait();
  EXPECT_EQ(outcome.status, 143);
  EXPECT_EQ(nlohmann::json::parse(outcome.out)["points"][0]["stopped_by"], "interrupt");
  run.expect_none_left();
}

class SlowFile : public testing::Test {
 protected:
  Scratch scratch_;
  Launched run_{{"send", scratch_.write("in", std::string(4'000'000, 'x')), "--compress", "none", "--code",
                 "turbo:iterations=16,stop=never", "--channel", "bsc:0.1", "--threads", "2", "--output",
                 scratch_.path("out")}};
};

TEST_F(SlowFile, LeavesNothingIfTheReceiverIsKilled) {
  run_.wait_until_under_way();
  kill(run_.pids["receiver"], SIGKILL);
  EXPECT_EQ(run_.launcher.wait().status, 1);
  EXPECT_THAT(scratch_.names(), testing::ElementsAre("in"));
}

TEST_F(SlowFile, IsNotDeliveredIfItChangesMeanwhile) {
  run_.wait_until_under_way();
  kill(-run_.launcher.pid(), SIGSTOP);
  std::ofstream(scratch_.path("in"), std::ios::app) << "more";
  kill(-run_.launcher.pid(), SIGCONT);
  const Outcome outcome = run_.launcher.wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("changed while"));
  EXPECT_THAT(scratch_.names(), testing::ElementsAre("in"));
}

TEST(ClosedOutput, IsAFailureWithItsCause) {
  for (const std::string redirection : {">&-", ">/dev/full"}) {
    const Outcome outcome = Process({"sh", "-c", "noisewire run --code none --channel bsc:0.1 " + redirection}).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("standard output"));
  }
}

}  // namespace
}  // namespace noisewire
