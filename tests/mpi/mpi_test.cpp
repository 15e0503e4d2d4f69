#include <csignal>

#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

/// `transport` is Open MPI's: "tcp", kept to loopback here, or "vader" for shared memory.
Words on_ranks(int ranks, const std::string& transport = "vader") {
  return {"OMPI_ALLOW_RUN_AS_ROOT=1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
          "mpirun",
          "--oversubscribe",
          "--mca",
          "pml",
          "ob1",
          "--mca",
          "btl",
          "self," + transport,
          "--mca",
          "btl_tcp_if_include",
          "lo",
          "--mca",
          "oob_tcp_if_include",
          "lo",
          "-n",
          std::to_string(ranks),
          "noisewire-mpi"};
}

const Words kSweep = {"run", "--code",  "hamming:15",  "--code",         "turbo:k=256", "--channel",
                      "bsc", "--sweep", "p=0.1,0.001", "--packet-bytes", "99"};

nlohmann::json counts_of(const Words& command) {
  const Outcome outcome = Process(command + Words{"--json"}).wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return counts_in(nlohmann::json::parse(outcome.out));
}

TEST(Mpi, GivesTheCountsOfOneMachine) {
  const Words run = kSweep + Words{"--errors", "300", "--bits", "2e7"};
  const auto expected = counts_in(ask(run));
  EXPECT_EQ(counts_of(on_ranks(1) + run), expected);
  EXPECT_EQ(counts_of(on_ranks(2, "tcp") + run), expected);
  EXPECT_EQ(counts_of(on_ranks(5) + run), expected);
}

TEST(Mpi, ContinuesWhatWasSavedBeforeASignal) {
  const Scratch scratch;
  const Words run = {"run", "--code", "turbo:k=256", "--channel", "bsc:0.12"},
              saving = {"--save", scratch.path("saved.json")};
  Process first(on_ranks(2) + run + saving + Words{"--bits", "1e15"});
  eventually([&] { return std::filesystem::exists(saving[1]); }, "it saves");
  kill(first.pid(), SIGTERM);
  first.wait();
  const std::uint64_t saved = nlohmann::json::parse(scratch.read("saved.json"))["points"][0]["info_bits"];
  const Words limit = {"--bits", std::to_string(saved + 5'000'000)};
  EXPECT_EQ(counts_of(on_ranks(5) + run + saving + limit), counts_in(ask(run + limit)));
}

TEST(Mpi, BadInputEndsEveryRankWithOneMessage) {
  const Outcome outcome = Process(on_ranks(3) + Words{"run", "--code", "haming", "--channel", "bsc:0"}).wait();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_NE(outcome.err.find("did you mean hamming?"), std::string::npos);
  EXPECT_EQ(outcome.err.find("did you mean"), outcome.err.rfind("did you mean"));
}

}  // namespace
}  // namespace noisewire
