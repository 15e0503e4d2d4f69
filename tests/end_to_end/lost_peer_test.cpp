#include <csignal>
#include <fstream>
#include <list>
#include <map>
#include <thread>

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
    eventually([&] { return threads_of(pids["receiver"]) >= 4; }, "batches flow");
  }

  void expect_none_left() const {
    eventually([&] { return std::ranges::all_of(pids, [](const auto& role) { return is_gone(role.second); }); },
               "all end");
  }

  Process launcher;
  std::map<std::string, pid_t> pids;
};

const Words kEndless = {"run", "--code", "turbo:k=1024", "--channel", "bsc:0.1", "--bits", "1e15", "--threads", "2"};

/// A run that stays in one phase for as long as a test needs.
struct Phase {
  Words words;
  bool under_way = true;
  bool keeps_points = false;  ///< Whether points may have ended, which are then reported.
};

class EachPhase : public testing::Test {
 protected:
  Scratch inputs_, outputs_;
  const Words link_ = {"--code", "turbo:iterations=100,stop=never", "--channel", "bsc:0.1", "--threads", "2"};
  const std::map<std::string, Phase> phases_ = {{"starting", {kEndless, false}},
                                                {"measuring", {kEndless}},
                                                {"sweeping",
                                                 {{"run", "--code", "turbo", "--channel", "bsc", "--sweep",
                                                   "p=0.1:log2000:0.2", "--seconds", "0.05", "--threads", "2"},
                                                  true,
                                                  true}},
                                                {"sending",
                                                 {Words{"send", inputs_.write("in", std::string(1 << 24, 'x')),
                                                        "--compress", "none", "--output", outputs_.path("out")} +
                                                  link_}}};
};

TEST_F(EachPhase, AProcessThatIsKilledOrStoppedEndsTheRunAndIsNamed) {
  struct Case {
    Case(std::string phase_name, std::string role_name, const Words& words)
        : phase(std::move(phase_name)), role(std::move(role_name)), run(words) {}
    std::string phase, role;
    Launched run;
  };
  // Side by side, since a stopped one takes five seconds to be sure of.
  std::list<Case> cases;
  for (const auto& [name, phase] : phases_) {
    for (const int signal : {SIGKILL, SIGSTOP}) {
      for (const char* role : {"sender", "channel", "receiver"}) {
        Launched& run = cases.emplace_back(name, role, phase.words).run;
        if (phase.under_way) run.wait_until_under_way();
        kill(run.pids[role], signal);
      }
    }
  }
  for (auto& [phase, role, run] : cases) {
    SCOPED_TRACE(phase);
    const Outcome outcome = run.launcher.wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(outcome.out.empty() || phases_.at(phase).keeps_points) << outcome.out;
    EXPECT_THAT(outcome.err, HasSubstr("the " + role));
    run.expect_none_left();
  }
  EXPECT_THAT(outputs_.names(), testing::IsEmpty());
}

TEST_F(EachPhase, NothingOutlivesTheLauncher) {
  for (const auto& [name, phase] : phases_) {
    Launched run(phase.words);
    if (phase.under_way) run.wait_until_under_way();
    kill(run.launcher.pid(), SIGKILL);
    EXPECT_EQ(run.launcher.wait().status, 128 + SIGKILL) << name;
    run.expect_none_left();
  }
  EXPECT_THAT(outputs_.names(), testing::IsEmpty());
}

TEST(Suspended, ARunCarriesOnWhetherItsLauncherOrAllOfItWasStopped) {
  const Words words = {"run",    "--code", "turbo:k=1024", "--channel", "bsc:0.15",
                       "--bits", "5e7",    "--threads",    "2",         "--json"};
  Launched alone(words);
  kill(alone.launcher.pid(), SIGSTOP);
  Launched whole(words);
  whole.wait_until_under_way();
  kill(-whole.launcher.pid(), SIGSTOP);
  std::this_thread::sleep_for(std::chrono::seconds(6));  // Longer than a peer may be silent.
  std::vector<nlohmann::json> counts;
  for (Launched* run : {&alone, &whole}) {
    kill(-run->launcher.pid(), SIGCONT);
    const Outcome outcome = run->launcher.wait();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    counts.push_back(counts_in(nlohmann::json::parse(outcome.out)));
  }
  EXPECT_EQ(counts[0], counts[1]);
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

TEST_F(EachPhase, AFileThatShrinksWhileItIsSentIsNotDelivered) {
  Launched run(phases_.at("sending").words);
  run.wait_until_under_way();
  std::filesystem::resize_file(inputs_.path("in"), 1000);
  const Outcome outcome = run.launcher.wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("changed while"));
  EXPECT_THAT(outputs_.names(), testing::IsEmpty());
}

TEST(GrowingFile, IsNotDelivered) {
  const Scratch scratch;
  Launched run({"send", scratch.write("in", std::string(4'000'000, 'x')), "--compress", "none", "--code",
                "turbo:iterations=16,stop=never", "--channel", "bsc:0.1", "--threads", "2", "--output",
                scratch.path("out")});
  run.wait_until_under_way();
  kill(-run.launcher.pid(), SIGSTOP);
  std::ofstream(scratch.path("in"), std::ios::app) << "more";
  kill(-run.launcher.pid(), SIGCONT);
  const Outcome outcome = run.launcher.wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("changed while"));
  EXPECT_THAT(scratch.names(), testing::ElementsAre("in"));
}

}  // namespace
}  // namespace noisewire
