#include <csignal>

#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using testing::HasSubstr;

const Words kSweep = {"run", "--code", "hamming:15", "--channel", "burst:length=10", "--sweep", "ber=0.01,0.001"};

TEST(Run, GivesOneResultWhateverCarriesIt) {
  const Words run = kSweep + Words{"--errors", "3000", "--seed", "9", "--packet-bytes", "100"};
  const auto counts = counts_in(ask(run));
  for (const Words& way : {Words{"--threads", "1"}, Words{"--threads", "5"}, Words{"--in-process"}})
    EXPECT_EQ(counts_in(ask(run + way)), counts) << way[0];
}

TEST(Run, APointOfASweepCanBeTypedBackIn) {
  const auto point = counts_in(ask(kSweep + Words{"--bits", "1e6"}))[1];
  EXPECT_EQ(counts_in(ask({"run", "--code", point["code"], "--channel", point["channel"], "--bits", "1e6"}))[0], point);
}

TEST(Run, SkipsTheRestOfACurveAfterACleanPoint) {
  const Words run = {"run", "--code", "none", "--channel", "bsc", "--sweep", "p=0,1e-15,0.1"};
  const auto results = ask(run);
  EXPECT_EQ(results["points"].size(), 2);
  EXPECT_EQ(results["curves"][0]["skipped"], nlohmann::json({0.0}));
  const Outcome outcome = noisewire(run);
  EXPECT_THAT(outcome.out, HasSubstr("skipped p = 0 "));
  EXPECT_THAT(outcome.err, HasSubstr("default cap"));
  EXPECT_EQ(ask(run + Words{"--all-points"})["points"].size(), 3);
}

TEST(Run, PrintsCsv) {
  const std::string csv = noisewire(kSweep + Words{"--bits", "1e4", "--csv"}).out;
  EXPECT_EQ(std::ranges::count(csv, '\n'), 3);
  EXPECT_THAT(csv, testing::StartsWith("code,channel,"));
  EXPECT_THAT(csv, HasSubstr(",ber,ber_low,ber_high,ber_exact,"));
  EXPECT_THAT(csv, HasSubstr("\n\"hamming:n=15,decoder=hard\",\"burst:ber=0.001,length=10\","));
}

TEST(Run, ImportanceSamplingReachesRareErrorsOrDeclines) {
  const auto fer =
      ask({"run", "--code", "repetition:61", "--channel", "bsc:0.1", "--rare", "--errors", "1e4"})["points"][0]["fer"];
  EXPECT_NEAR(fer["value"], 1.1003e-15, 0.05 * 1.1e-15);  // 10,000 effective errors give 1%.

  const auto hard =
      ask({"run", "--code", "bch:n=255,k=131", "--channel", "awgn:8", "--rare", "--errors", "1e4"})["points"][0]["fer"];
  EXPECT_NEAR(hard["value"].get<double>() / hard["exact"].get<double>(), 1, 0.05);

  const auto declined = ask({"run", "--code", "turbo", "--channel", "awgn:2", "--rare"}, 4)["points"][0];
  EXPECT_TRUE(declined["fer"]["value"].is_null());
  EXPECT_THAT(declined["problem"], HasSubstr("no estimate"));
}

TEST(Run, ImportanceSamplingMeetsTheExactRatesOfAlgebraicCodes) {
  const auto result = ask({"run", "--code", "bch", "--code", "rs", "--channel", "bsc:0.001", "--channel", "bec:0.003",
                           "--rare", "--errors", "2500"});
  ASSERT_EQ(result["points"].size(), 4);
  for (const auto& point : result["points"]) {
    const double exact = point["fer"]["exact"];
    EXPECT_LT(exact, 1e-10);
    EXPECT_NEAR(point["fer"]["value"], exact, 0.1 * exact);  // 2,500 effective errors give 2%.
  }
}

TEST(Run, RefusesBadInputInOneLine) {
  const Words good = {"run", "--code", "none", "--channel", "bsc:0.1"};
  expect_refusal({"rnu"}, "choose from run");
  expect_refusal({"run", "--code", "haming", "--channel", "bsc:0.1"}, "did you mean hamming?");
  expect_refusal({"run", "--code", "hamming:14", "--channel", "bsc:0.1"}, "15");
  expect_refusal({"run", "--code", "none"}, "--channel");
  expect_refusal({"run", "--code", "none", "--channel", "burst:ber=0.1,length=9", "--rare"}, "memory");
  expect_refusal(good + Words{"--bitz", "5"}, "did you mean --bits?");
  expect_refusal(good + Words{"--bits", "-1"}, "'-1'");
  expect_refusal(good + Words{"--bits", "1", "--bits", "2"}, "once");
  expect_refusal(good + Words{"--json", "--csv"}, "give one");
  expect_refusal(good + Words{"--save", "/no/such/folder/file"}, "/no/such/folder/file");
}

TEST(ExperimentFile, SaysWhatTheCommandLineCanAndYieldsToIt) {
  const Scratch scratch;
  const std::string file =
      scratch.write("a b.toml",
                    "\xef\xbb\xbf# A comment\r\nCodes = ['hamming:15']\r\nchannel = 'burst:length=10'\r\n"
                    "bits = 1e5\r\nseed = 3\r\nin_process = true\r\ncsv = true\r\nsave = 'out.json'\r\n"
                    "[sweep]\r\nber = [0.01, 1e-3]\r\n");
  EXPECT_EQ(counts_in(ask({"run", file, "--seed", "4"})),
            counts_in(ask(kSweep + Words{"--bits", "1e5", "--seed", "4"})));
  EXPECT_THAT(scratch.names(), testing::ElementsAre("a b.toml", "out.json"));
  expect_refusal({"run", scratch.write("bad", "bits = 1\nchanel = 'bsc'")},
                 "line 2: there is no key 'chanel'; did you mean channel?");
  expect_refusal({"run", scratch.write("bad", "\n\ncode = none")}, "line 3");
}

TEST(ExperimentFile, AValueOnTheCommandLineOverridesItsSweep) {
  const auto points =
      ask({"run", project_file("examples/turbo-waterfall.toml"), "--channel", "awgn:0.3", "--bits", "1"})["points"];
  EXPECT_EQ(points.size(), 3);
  EXPECT_EQ(points[0]["channel"], "awgn:ebn0=0.3");
}

TEST(ExperimentFile, ContinuesAfterItsFolderHasMoved) {
  const Scratch first, second;
  first.write("A b.txt", "1" + std::string(99'999, '0'));
  first.write("c.txt", "11" + std::string(99'998, '0'));
  first.write("e.toml", "code = 'hamming'\nchannel = 'trace'\nsweep = 'file=A b.txt, c.txt'\nsave = 'r.json'");
  ask({"run", first.path("e.toml"), "--bits", "20000"});
  std::filesystem::copy(first.path(), second.path());
  const auto points = ask({"run", second.path("e.toml")})["points"];
  EXPECT_EQ(points[0]["frame_errors"], 0);
  EXPECT_EQ(points[1]["frame_errors"], 1);
}

TEST(ExperimentFile, EveryExampleRuns) {
  int examples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(project_file("examples"))) {
    if (entry.path().extension() != ".toml") continue;
    EXPECT_GT(ask({"run", entry.path(), "--bits", "1e4"})["points"].size(), 1) << entry.path();
    ++examples;
  }
  EXPECT_GE(examples, 3);
}

class Save : public testing::Test {
 protected:
  Words saving(const Words& more) const { return kSweep + Words{"--save", scratch_.path("saved.json")} + more; }

  Scratch scratch_;
};

TEST_F(Save, RaisingALimitExtendsTheRun) {
  ask(saving({"--bits", "123456"}));
  EXPECT_EQ(counts_in(ask(saving({"--bits", "3e6"}))), counts_in(ask(kSweep + Words{"--bits", "3e6"})));
}

TEST_F(Save, LoweringALimitDiscardsNothing) {
  const auto longer = counts_in(ask(saving({"--bits", "123456"})));
  ask(saving({"--bits", "100"}));
  EXPECT_EQ(counts_in(nlohmann::json::parse(scratch_.read("saved.json"))), longer);
}

TEST_F(Save, ContinuesAfterAKill) {
  {
    const Process killed(Words{"noisewire"} + saving({"--bits", "1e15", "--threads", "1"}));
    eventually([&] { return std::filesystem::exists(scratch_.path("saved.json")); }, "it saves");
  }
  const std::uint64_t saved = nlohmann::json::parse(scratch_.read("saved.json"))["points"][0]["info_bits"];
  const Words limit = {"--bits", std::to_string(saved + 10'000'000)};
  EXPECT_EQ(counts_in(ask(saving(limit))), counts_in(ask(kSweep + limit)));
  EXPECT_THAT(scratch_.names(), testing::ElementsAre("saved.json"));
}

TEST_F(Save, AnInterruptReportsAndSavesTheFinishedPointsAndThePartialOne) {
  Process run({"noisewire", "run", "--code", "none", "--channel", "bsc", "--sweep", "p=0.1,0", "--errors", "9",
               "--bits", "1e15", "--json", "--save", scratch_.path("saved.json")});
  eventually([&] { return std::filesystem::exists(scratch_.path("saved.json")); }, "it saves");
  kill(-run.pid(), SIGINT);
  const Outcome outcome = run.wait();
  EXPECT_EQ(outcome.status, 130);
  const auto points = counts_in(nlohmann::json::parse(outcome.out));
  EXPECT_EQ(points[0]["stopped_by"], "errors");
  EXPECT_EQ(points[1]["stopped_by"], "interrupt");
  EXPECT_EQ(counts_in(nlohmann::json::parse(scratch_.read("saved.json"))), points);
}

TEST_F(Save, NeverTouchesAnotherExperimentsFile) {
  ask(saving({"--bits", "1e5"}));
  std::string saved = scratch_.read("saved.json");
  expect_refusal(saving({"--seed", "2"}), "its seed is 1, not 2");
  expect_refusal(saving({"--packet-bytes", "2"}), "--packet-bytes");
  expect_refusal({"run", "--code", "none", "--channel", "bsc:0", "--save", scratch_.path("saved.json")},
                 "hamming:n=15");
  EXPECT_EQ(scratch_.read("saved.json"), saved);
  scratch_.write("saved.json", saved.insert(saved.find("\"revision\": ") + 12, "9"));
  expect_refusal(saving({}), "revision 9");
  scratch_.write("saved.json", "my notes");
  expect_refusal(saving({}), "not a file of Noisewire's results");
}

TEST_F(Save, ASampleOfFormat1OpensAndContinues) {
  std::filesystem::copy(project_file("tests/end_to_end/data/saved-format-1.json"), scratch_.path("saved.json"));
  const Words more = {"--packet-bytes", "100", "--bits", "2e6"};
  EXPECT_EQ(counts_in(ask(saving(more))), counts_in(ask(kSweep + more)));
}

TEST(Theory, GivesPublishedValues) {
  const auto bounds = ask({"theory", "--channel", "bsc:0.11", "--length", "500", "--fer", "1e-3"});
  EXPECT_NEAR(bounds["capacity"], 0.500084, 5e-7);
  EXPECT_NEAR(bounds["converse_bits"], 193.3, 0.05);
  EXPECT_NEAR(ask({"theory", "--channel", "awgn:esn0=1", "--code", "repetition:2"})["limit_ebn0"], 0.187, 0.0005);
  EXPECT_THAT(noisewire({"theory", "--channel", "bsc:0.1", "--code", "hamming:7"}).out, HasSubstr("0.06688"));
  expect_refusal({"theory", "--channel", "awgn:ebn0=1"}, "esn0");
}

TEST(List, NamesEveryKind) {
  EXPECT_THAT(noisewire({"list"}).out,
              testing::AllOf(HasSubstr("turbo:"), HasSubstr("gilbert:"), HasSubstr("huffman:")));
}

}  // namespace
}  // namespace noisewire
