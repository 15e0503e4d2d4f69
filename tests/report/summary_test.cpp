#include "report/summary.h"

#include <gmock/gmock.h>

#include "report/crossing.h"
#include "report/json.h"
#include "report/prose.h"
#include "report/table.h"
#include "tests/link_support/process.h"
#include "tests/link_support/simulate.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

using testing::HasSubstr;
using testing::Not;

Results results_of(const Measurement& measurement) { return {.points = {summarize(measurement)}}; }

TEST(Summary, CallsOutCountsThatContradictTheExactValue) {
  Measurement measurement = simulate("hamming:7", "bsc:0.1", 1'000'000);
  EXPECT_EQ(exit_status_of(results_of(measurement)), 0);
  measurement.spec.channel = "bsc:p=0.105";
  EXPECT_EQ(exit_status_of(results_of(measurement)), 4);
  EXPECT_THAT(to_table(results_of(measurement)), HasSubstr("differs from the exact"));
}

TEST(Summary, CallsOutCountsThatBeatShannon) {
  Measurement measurement = simulate("turbo:k=1024", "bsc:0.05", 2'000'000);
  measurement.spec.channel = "bsc:p=0.3";
  EXPECT_THAT(summarize(measurement).problem.value_or(""), HasSubstr("beats Shannon's floor"));
}

TEST(Table, ShowsABoundWhereThereWereNoErrors) {
  const std::string table = to_table(results_of(simulate("repetition:15", "bsc:0.001", 1'000'000)));
  EXPECT_THAT(table, testing::ContainsRegex("BER +< 3.69e-06"));
  EXPECT_THAT(table, HasSubstr("made no error in 1,000,000 bits"));
}

TEST(Table, ShowsBothCapacitiesOfABurstChannel) {
  const std::string table = to_table(results_of(simulate("none", "gilbert:p=0.01,r=0.02,good=0.02,bad=0.5", 1000)));
  EXPECT_THAT(table, testing::ContainsRegex("capacity +0.5102\nif interleaved +0.3199"));
}

TEST(Reports, KeepUsersTextAsText) {
  Results results = results_of(simulate("none", "bsc:0", 10));
  results.points[0].file = FileResult{.name = "=cmd|\x1b[2J\"\xff"};
  EXPECT_THAT(to_table(results), Not(HasSubstr("\x1b")));
  EXPECT_THAT(to_csv(results), HasSubstr(R"(,"'=cmd|\x1b[2J"")"));
  EXPECT_THAT(to_json(results, JsonLayout::kOneLine), HasSubstr("=cmd|\\u001b[2J\\\"\xef\xbf\xbd"));
}

TEST(Crossing, IsInterpolatedOnALogScaleAndSetAgainstTheLimit) {
  const auto at = [](double ebn0, double ber) {
    return PointResult{.channel = fmt::format("awgn:ebn0={}", ebn0), .rate = 0.5, .ber = {ber, 0, 1e-7}};
  };
  Results results{.points = {at(1, 1e-3), at(2, 1e-7), at(2, 0)},
                  .curves = {{.channel = "awgn", .key = "ebn0", .points = {0, 1}, .values = {1, 2}},
                             {.channel = "awgn", .key = "ebn0", .points = {0, 2}, .values = {1, 2}}}};
  add_crossings(results);
  EXPECT_NEAR(*results.curves[0].crossing, 1.5, 1e-9);
  EXPECT_NEAR(*results.curves[0].gap, 1.5 - 0.187, 0.0005);
  EXPECT_FALSE(results.curves[0].crossing_is_bound);
  EXPECT_TRUE(results.curves[1].crossing_is_bound);
  EXPECT_EQ(results.curves[1].crossing, 2);

  results.target.value = 1e-8;
  add_crossings(results);
  EXPECT_THAT(notes_on(results), testing::ElementsAre(HasSubstr("does not cross"), HasSubstr("too few bits")));
}

TEST(Json, ReadsBackWhatItWrote) {
  PointSpec spec = specify_point("turbo:k=40", "awgn:1");
  spec.packet_bytes = 9;
  const Measurement measurement = simulate(spec, {.errors = 500});
  Results results = results_of(measurement);
  results.points[0].checkpoint = measurement.checkpoint;
  const Scratch scratch;
  const std::string text = to_json(results, JsonLayout::kIndented);
  const Results read = read_results(scratch.write("saved", "\xef\xbb\xbf" + text));
  EXPECT_EQ(to_json(read, JsonLayout::kIndented), text);
  EXPECT_EQ(read.points[0].checkpoint->tally, measurement.checkpoint.tally);
}

TEST(Json, RefusesOtherFiles) {
  const Scratch scratch;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"hello", "line 1"},
      {"[]", "lacks"},
      {std::string(100'000, '['), "nested"},
      {R"({"format": 2, "points": []})", "format 2"},
      {R"({"format": 1, "points": [{"code": "none", "channel": "bsc:p=0", "n": -1}]})", R"("n" has the wrong type)"},
      {R"({"format": 1, "points": [], "curves": [{"points": [3], "values": [1]}]})", "curve"}};
  for (const auto& bad : cases)
    EXPECT_THAT([&] { read_results(scratch.write("bad", bad.first)); }, IsRefusedNaming(bad.second));
}

}  // namespace
}  // namespace noisewire
