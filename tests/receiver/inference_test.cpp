#include <cmath>

#include "report/summary.h"
#include "tests/link_support/json_output.h"
#include "tests/link_support/simulate.h"

namespace noisewire {
namespace {

constexpr const char* kTurbo = "turbo:k=6144,iterations=16+interleave:kind=random";
constexpr const char* kBursts = "gilbert:p=0.01,r=0.02,good=0.02,bad=0.5";

PointResult run(const char* code, const char* channel, const char* assume, std::uint64_t bits) {
  return summarize(simulate(specify_point(code, channel, assume), {.bits = bits}));
}

void expect_learned(const std::optional<LearnedValue>& learned, double actual, double tolerance) {
  const LearnedValue both = learned.value_or(LearnedValue());
  EXPECT_NEAR(both.actual.value_or(-1), actual, 1e-12);
  EXPECT_NEAR(both.estimate.value_or(-1), actual, tolerance);
}

TEST(BurstAware, DecodesAboveTheInterleavedCapacity) {
  const PointResult aware = run(kTurbo, kBursts, "", 2'000'000), unaware = run(kTurbo, kBursts, "bsc:0.18", 300'000);
  EXPECT_GT(aware.rate, aware.capacity_interleaved);
  EXPECT_LT(aware.fer.high, 0.035);
  EXPECT_GT(unaware.fer.value, 0.9);
}

TEST(BurstAware, IsNoWorseThanIgnoringTheBursts) {
  struct Case {
    const char *code, *channel, *mean;
  };
  for (const auto& [code, channel, mean] :
       {Case{"turbo:k=1001", "burst:ber=0.07,length=20", "bsc:0.07"},
        Case{"turbo:k=1024", "gilbert:p=0.01,r=0.01,good=0.11,bad=0.17", "bsc:0.14"},
        Case{"hamming:7,decoder=bayes", "burst:ber=0.01,length=4", "bsc:0.01"},
        Case{"parity:7,decoder=bayes+interleave:64", "burst:ber=0.03,length=20", "bsc:0.03"},
        Case{"conv", "burst:ber=0.01,length=4", "bsc:0.01"}}) {
    const PointResult aware = run(code, channel, "", 500'000), unaware = run(code, channel, mean, 500'000);
    EXPECT_EQ(aware.channel_errors, unaware.channel_errors) << "both must meet the same noise";
    EXPECT_LE(aware.ber.low, unaware.ber.value) << code << " on " << channel;
  }
}

TEST(BurstAware, HelpsAnInterleavedSmallCode) {
  const char *code = "repetition:5,decoder=bayes+interleave:64", *channel = "burst:ber=0.1,length=20";
  EXPECT_LT(run(code, channel, "", 100'000).ber.high, run(code, channel, "bsc:0.1", 100'000).ber.low);
}

TEST(BurstAware, CountsDoNotDependOnThreads) {
  for (const char* assume : {"", "learn"}) {
    // Many of these frames stop in their first iteration, beside others that do not.
    const PointSpec spec = specify_point("turbo:k=41+interleave:depth=3", "burst:ber=0.03,length=30", assume);
    EXPECT_EQ(simulate(spec, {.bits = 60'000}, 1).tally, simulate(spec, {.bits = 60'000}, 3).tally) << assume;
  }
}

TEST(Assume, KeepsExactRatesOnlyWhereTheModelCannotMatter) {
  const PointResult harmless = run("hamming:7", "bsc:0.1", "bsc:0.3", 100'000);
  EXPECT_EQ(harmless.ber.exact, run("hamming:7", "bsc:0.1", "", 4).ber.exact);
  EXPECT_FALSE(harmless.problem);
  for (const PointResult& changed : {run("hamming:7", "bsc:0.1", "bsc:0.9", 100'000),
                                     run("hamming:7,decoder=bayes", "bsc:0.1", "bsc:0.4", 100'000)}) {
    EXPECT_FALSE(changed.ber.exact);
    EXPECT_FALSE(changed.problem);
    EXPECT_GT(changed.ber.low, harmless.ber.high);
  }
}

TEST(Learn, FindsTheBurstsAndDecodes) {
  const PointResult result = run(kTurbo, kBursts, "learn", 1'000'000);
  EXPECT_LT(result.fer.high, 0.07);
  // It studies about 1e6 bits, with 7,000 bursts in them: five deviations of that count are 6%, doubled as they are
  // hidden.
  const LearnedResult learned = result.learned.value_or(LearnedResult());
  expect_learned(learned.p, 0.01, 0.0012);
  expect_learned(learned.r, 0.02, 0.0024);
  expect_learned(learned.good, 0.02, 0.0024);
  expect_learned(learned.bad, 0.5, 0.01);
}

TEST(Learn, FindsTheRateOfIndependentErrorsAndNoMemory) {
  for (const char* code :
       {"turbo:k=1024", "hamming:7", "repetition:3+interleave:4", "parity:7+interleave:32", "conv"}) {
    const LearnedResult learned = run(code, "bsc:0.02", "learn", 100'000).learned.value_or(LearnedResult());
    expect_learned(learned.error_rate, 0.02, 6 * std::sqrt(0.02 / 100'000));
    EXPECT_FALSE(learned.p) << code;
  }
}

TEST(Learn, FindsTheSignalToNoiseRatio) {
  // A sample of 1e6 fixes the fourth moment, and with it the ratio, to 0.02 dB at the worst of these.
  for (const auto& [channel, esn0] : {std::pair("awgn:esn0=-3", -3), {"awgn:esn0=5", 5}, {"awgn:esn0=20", 20}})
    expect_learned(run("none", channel, "learn", 1'000'000).learned.value_or(LearnedResult()).esn0, esn0, 0.1);
}

TEST(Learn, GivesNoEstimateWhereNothingDecodes) {
  const LearnedResult learned = run("turbo", "bsc:0.3", "learn", 6144).learned.value_or(LearnedResult());
  EXPECT_FALSE(learned.error_rate.value_or(LearnedValue{0, 0}).estimate);
}

TEST(Assume, TravelsBetweenProcessesAndIsSaved) {
  const Scratch folder;
  const Words words = {"run", "--code", "hamming:7", "--channel", "bsc:0.05", "--bits", "1e5"};
  const Words learning = words + Words{"--assume", "learn"}, save = {"--save", folder.path("run.json")};
  EXPECT_EQ(ask(words)["points"][0]["assume"], "bsc:p=0.05");
  const auto first = counts_in(ask(learning + save));
  EXPECT_EQ(first[0]["assume"], "learn");
  EXPECT_EQ(first, counts_in(ask(learning + Words{"--in-process"})));
  EXPECT_EQ(first, counts_in(ask(learning + save)));
  expect_refusal(words + save, "assumes learn, not bsc:p=0.05");
}

TEST(Assume, RefusesWhatCannotWork) {
  const auto words = [](const char* code, const char* channel, const char* assume) {
    return Words{"run", "--code", code, "--channel", channel, "--assume", assume};
  };
  expect_refusal(words("hamming:7", "bsc:0.1", "awgn:3"), "expects samples, but bsc:p=0.1 puts out bits");
  expect_refusal(words("hamming:7", "bsc:0.1", "lern"), "a channel or learn");
  expect_refusal(words("hamming:7", "bec:0.1", "learn"), "bits and erasures");
  expect_refusal(words("none", "bsc:0.1", "learn"), "check bits");
  expect_refusal(words("hamming:7", "bsc:0.1", "learn") + Words{"--rare"}, "--rare");
}

TEST(FitCommand, NamesTheBetterModelAndWhatAMarkIs) {
  const Scratch folder;
  std::string log = "time,lost\r\n";
  for (int mark = 0; mark < 2000; ++mark) log += std::to_string(mark) + (mark % 100 < 10 ? ",1\r\n" : ",0\r\n");
  const Words words = {"fit", folder.write("log.csv", log), "--column", "lost"};
  const auto bits = ask(words), packets = ask(words + Words{"--span", "96", "--as", "erasures"});
  EXPECT_EQ(bits["mark"], "bit");
  EXPECT_EQ(bits["models"][0]["channel"], "bsc:p=0.1");
  EXPECT_EQ(bits["best"], bits["models"][1]["channel"]);
  EXPECT_EQ(bits["models"][1]["posterior"], 1);
  EXPECT_EQ(bits["bursts"].back()["seen"], 20);
  EXPECT_EQ(packets["mark"], "packet");
  EXPECT_EQ(packets["models"][0]["channel"], "bec:p=0.1");
  for (const auto& fitted : {bits, packets})
    EXPECT_NEAR(ask({"theory", "--channel", fitted["best"]})["raw_error_rate"], 0.1, 0.01);
  expect_refusal(words + Words{"--as", "losses"}, "flips or erasures");
}

}  // namespace
}  // namespace noisewire
