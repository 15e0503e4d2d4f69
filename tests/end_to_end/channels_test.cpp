#include <cmath>

#include "report/summary.h"
#include "tests/link_support/json_output.h"
#include "tests/link_support/simulate.h"

namespace noisewire {
namespace {

using testing::HasSubstr;

constexpr const char* kBurstyErasures = "gilbert:p=0.05,r=0.2,good=0.02,bad=0.8,as=erasures";

ExactRates exact_rates(const std::string& code, const std::string& channel) {
  const Point point(specify_point(code, channel));
  return point.make_code()->exact_rates(*point.channel, 1);
}

double capacity_of(const std::string& channel, const std::string& code = "none") {
  return Point(specify_point(code, channel)).channel->capacity();
}

/// A summary has a problem where the counts stray from an exact value by more than chance allows.
void expect_agreement(const Measurement& measurement) {
  const PointResult result = summarize(measurement);
  EXPECT_TRUE(result.ber.exact && result.bit_errors > 0) << result.code << " on " << result.channel;
  EXPECT_EQ(result.problem.value_or(""), "") << result.code << " on " << result.channel;
}

TEST(Channels, HaveTheirPublishedCapacities) {
  EXPECT_NEAR(capacity_of("z:0.15"), 0.685418, 1e-6);
  EXPECT_NEAR(capacity_of("rayleigh:ebn0=1.83", "repetition:2"), 0.5, 1e-3);
  EXPECT_NEAR(capacity_of(kBurstyErasures), 1 - (0.8 * 0.02 + 0.2 * 0.8), 1e-12);
  EXPECT_NEAR(ask({"theory", "--channel", "z:0.5"}).at("capacity_uniform"), 1.5 - 0.75 * std::log2(3), 1e-12);
  EXPECT_NEAR(ask({"theory", "--channel", "bec:0.5", "--length", "500", "--fer", "1e-3"}).at("converse_bits"), 216.7,
              0.1);
}

TEST(Channels, GiveTextbookRates) {
  EXPECT_NEAR(exact_rates("repetition:3", "bec:0.4").fer.value_or(0), 0.032, 1e-15);
  EXPECT_NEAR(exact_rates("repetition:3", "z:0.3").fer.value_or(0), 0.0135, 1e-15);
  EXPECT_NEAR(exact_rates("none", "rayleigh:10").ber.value_or(0), (1 - std::sqrt(10.0 / 11)) / 2, 1e-15);
  // Rare erasures defeat a bit only by covering one of the lightest codewords through it.
  EXPECT_NEAR(exact_rates("hamming:7", "bec:1e-9").ber.value_or(0) / 1e-27, 3 / 2.0, 1e-5);
  EXPECT_NEAR(exact_rates("hamming:31", "bec:1e-9").ber.value_or(0) / 1e-27, 15 / 2.0, 1e-5);
  EXPECT_NEAR(exact_rates("hamming:32", "bec:1e-9").ber.value_or(0) / 1e-36, 155 / 2.0, 1e-4);
}

TEST(Channels, SmallCodesMeetTheirExactRates) {
  for (const std::string channel : {"bec:0.3", "z:0.4", kBurstyErasures}) {
    expect_agreement(simulate("none", channel, 500'000));
    for (const std::string code : {"repetition:2", "repetition:9", "parity:1", "parity:7", "hamming:7", "hamming:16"})
      for (const char* rule : {",decoder=hard", ",decoder=bayes"})
        expect_agreement(simulate(code + rule, channel, 300'000));
  }
  for (const char* code : {"hamming:63", "hamming:64", "parity:100"})
    expect_agreement(simulate(code, "bec:0.07", 1'000'000));
  expect_agreement(simulate("hamming:8+interleave:depth=3", kBurstyErasures, 500'000));
  for (const char* channel : {"rayleigh:esn0=-30", "rayleigh:esn0=0", "rayleigh:esn0=12"})
    for (const char* code : {"none", "repetition:2", "hamming:7,decoder=hard"})
      expect_agreement(simulate(code, channel, 2'000'000));
}

TEST(Channels, TiltedNoiseReachesRareRates) {
  for (const char* channel : {"bec:1e-4", "z:1e-4", "rayleigh:esn0=30"}) {
    PointSpec spec = specify_point("repetition:4", channel);
    spec.tilt = 0.9;
    expect_agreement(simulate(spec, {.bits = 200'000}));
  }
}

TEST(Channels, CarryATurboCodeNearCapacity) {
  for (const char* channel : {"bec:0.58", "z:0.38", "rayleigh:2", "rayleigh:40", kBurstyErasures})
    EXPECT_EQ(simulate("turbo", channel, 60'000).tally.bits.errors, 0) << channel;
}

TEST(Trace, ReplaysWhatWasRecorded) {
  const Scratch scratch;
  const std::string marks = scratch.path("marks");
  for (const auto& [channel, damage] :
       {std::pair{"burst:0.02,length=9", "flips"}, {"awgn:3", "flips"}, {"bec:0.1", "erasures"}}) {
    const Words run = {"run", "--code", "parity:7,decoder=hard", "--channel"};
    const auto recorded =
        ask(run + Words{channel, "--errors", "3000", "--threads", "3", "--record", marks})["points"][0];
    const auto replayed = ask(run + Words{"trace:" + marks + ",as=" + damage})["points"][0];
    for (const char* count : {"channel_bits", "channel_errors"}) EXPECT_EQ(replayed[count], recorded[count]) << channel;
    EXPECT_EQ(replayed["stopped_by"], "trace");
    EXPECT_EQ(replayed["capacity_basis"], "fitted");
    EXPECT_TRUE(replayed["ber"]["exact"].is_null());
  }
}

TEST(Trace, DamagesAFileAsTheRecordedChannelDid) {
  const Scratch scratch;
  const Words send = {"send", project_file("examples/sample.txt"), "--code", "hamming:7", "--channel"};
  ask(send + Words{"bsc:0.03", "--in-process", "--record", scratch.path("marks"), "--output", scratch.path("first")},
      3);
  ask(send + Words{"trace:" + scratch.path("marks"), "--output", scratch.path("again")}, 3);
  EXPECT_EQ(scratch.read("again"), scratch.read("first"));

  const std::string brief = "trace:" + scratch.write("brief", "0010001000");
  expect_refusal(send + Words{brief}, "the trace ends after 10 bits");
  expect_refusal({"run", "--code", "turbo", "--channel", brief}, "span=");
  expect_refusal(send + Words{brief, "--record", scratch.path("brief")}, "--record");
}

TEST(Trace, NeedsToBeOnlyWhereTheChannelIs) {
  const Scratch scratch;
  const std::string marks = scratch.write("log.csv", "seq,lost\n1,0\n2,1\n3,0\n");
  const Process receiver({"noisewire-receiver", "--listen", "0"});
  const Process channel({"noisewire-channel", "--listen", "0", "--to", "127.0.0.1:" + receiver.port(), "--channel",
                         "trace:" + marks + ",column=lost,span=2", "--record", scratch.path("record")});
  const std::string address = "127.0.0.1:" + channel.port();
  std::filesystem::remove(marks);
  const Outcome outcome = Process({"noisewire-sender", "--to", address, "--code", "none"}).wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("a packet of 2 bits"), HasSubstr("fitted model")));
  EXPECT_EQ(scratch.read("record"), "0\n0\n1\n1\n0\n0\n");
}

TEST(Resonance, IsSweptInTheOrderGivenAndNamesTheBestNoise) {
  const auto curve = ask({"run", "--code", "none", "--channel", "resonance", "--sweep", "noise=0.01,0.07,1", "--bits",
                          "1e4"})["curves"][0];
  EXPECT_EQ(curve["values"], nlohmann::json({0.01, 0.07, 1}));
  EXPECT_EQ(curve["best"], 0.07);
}

}  // namespace
}  // namespace noisewire
