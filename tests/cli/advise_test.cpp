#include <csignal>

#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json advise(const Words& words, int status = 0) { return ask(Words{"advise"} + words, status); }

TEST(Advise, RanksCodesThatMeetTheTargetWithinTheDelay) {
  const json got = advise({"--channel", "bsc:0.05", "--fer", "0.05", "--max-delay", "300", "--budget", "4e5"});
  ASSERT_GE(got["points"].size(), 3);
  EXPECT_EQ(got["best"], got["points"][0]["code"]);
  double above = 1;
  for (const json& point : got["points"]) {
    EXPECT_LE(point["rate"], std::exchange(above, point["rate"]));
    EXPECT_LE(point["delay_bits"], 300);
    EXPECT_LE(point["bound"], 0.05);
    EXPECT_EQ(point["bound"], point["fer"][point["verdict"] == "exact" ? "exact" : "high"]);
    EXPECT_NE(point["seed"], got["seed"]);
    EXPECT_EQ(point["burst_aware"], false);
  }
  const json again = ask({"run", "--code", got["best"], "--channel", "bsc:0.05", "--bits", "1e6", "--seed", "77"});
  EXPECT_LE(again["points"][0]["fer"]["low"], 0.05);
}

TEST(Advise, DoesNotDependOnThreads) {
  const Words words = {"--channel", "awgn:ebn0=3", "--ber", "1e-2", "--max-delay", "256", "--budget", "4e5"};
  EXPECT_EQ(counts_in(advise(words + Words{"--threads", "1"})), counts_in(advise(words + Words{"--threads", "3"})));
}

TEST(Advise, UsesFormulasForTargetsTooLowToCount) {
  // n copies are all erased with chance 0.1^n, and half of the guesses are then right.
  const json got = advise({"--channel", "bec:0.1", "--ber", "1e-15", "--families", "ldpc,repetition"});
  ASSERT_EQ(got["points"].size(), 1);
  EXPECT_EQ(got["points"][0]["n"], 15);
  EXPECT_EQ(got["points"][0]["verdict"], "exact");
  EXPECT_EQ(got["uncounted"], json({"ldpc"}));
}

TEST(Advise, InterleavesAgainstBurstsAndMarksDecodersThatFindThem) {
  const json got = advise({"--channel", "burst:ber=0.01,length=10", "--fer", "0.05", "--packet-bytes", "16",
                           "--max-delay", "1024", "--families", "turbo,repetition", "--budget", "4e5"});
  ASSERT_EQ(got["points"].size(), 2);
  for (const json& point : got["points"]) {
    EXPECT_THAT(point["code"].get<std::string>(), HasSubstr("+interleave"));
    EXPECT_EQ(point["burst_aware"], point["family"] == "turbo");
    EXPECT_LE(point["bound"], 0.05);
  }
}

TEST(Advise, HearsATraceOut) {
  const Words words = {"--channel", "trace:" + project_file("examples/errors.txt"), "--families", "rs"};
  EXPECT_EQ(advise(words + Words{"--ber", "1e-2"})["points"][0]["stopped_by"], "trace");
  const json too_low = advise(words + Words{"--ber", "1e-6"}, 4);
  EXPECT_EQ(too_low["uncounted"], json({"rs"}));
  EXPECT_TRUE(too_low["budget_needed"].is_null());
}

TEST(Advise, NeedsNoCodeWithoutNoiseAndFindsNoneWithoutCapacity) {
  EXPECT_EQ(advise({"--channel", "bsc:0", "--ber", "1e-9", "--max-delay", "64"})["best"], "none");
  const json got = advise({"--channel", "bsc:0.5", "--ber", "1e-3", "--max-delay", "64"}, 4);
  EXPECT_TRUE(got["best"].is_null());
  EXPECT_THAT(got["reason"].get<std::string>(), HasSubstr("no capacity"));
  EXPECT_EQ(got["points"][0]["verdict"], "misses");
}

TEST(Advise, SaysHowFarOffTheNearestCodeIs) {
  const Outcome outcome =
      noisewire({"advise", "--channel", "bsc:0.1", "--ber", "1e-3", "--families", "repetition", "--max-delay", "3"});
  EXPECT_EQ(outcome.status, 4);
  EXPECT_THAT(outcome.out, HasSubstr("28 times the target"));  // Three copies leave 0.028.
}

TEST(Advise, ReportsWhatItHasWhenInterrupted) {
  Process process({"noisewire", "advise", "--channel", "bsc:0.05", "--ber", "1e-9", "--budget", "1e15", "--json"});
  // A second thread means that runs have begun.
  eventually([&] { return threads_of(process.pid()) > 1; }, "a run");
  kill(process.pid(), SIGINT);
  const Outcome outcome = process.wait();
  EXPECT_EQ(outcome.status, 130);
  const json got = json::parse(outcome.out);
  EXPECT_THAT(got["reason"].get<std::string>(), HasSubstr("interrupted"));
  EXPECT_FALSE(got["points"].empty());
}

TEST(Advise, RefusesUnclearQuestions) {
  const Words words = {"advise", "--channel", "bsc:0.1"};
  expect_refusal(words, "--ber or --fer");
  expect_refusal(words + Words{"--ber", "1e-3", "--fer", "1e-3"}, "--ber or --fer");
  expect_refusal(words + Words{"--ber", "1e-3", "--packet-bytes", "8"}, "give --fer");
  expect_refusal(words + Words{"--ber", "0"}, "--ber");
  expect_refusal(words + Words{"--ber", "1e-3", "--families", "bch,lpdc"}, "ldpc");
}

}  // namespace
}  // namespace noisewire
