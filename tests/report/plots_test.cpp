#include "report/page/plots.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "common/noise/capacity.h"
#include "report/json.h"
#include "report/page/markup.h"
#include "report/page/scale.h"
#include "report/page/svg.h"
#include "report/terminal.h"
#include "tests/link_support/process.h"
#include "tests/link_support/simulate.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

std::vector<Plot> plots_of_run(const Words& words) {
  const Scratch folder;
  noisewire(Words{"run", "--in-process", "--save", folder.path("saved.json")} + words);
  return plots_of(read_results(folder.path("saved.json")));
}

Words names_in(const std::vector<Plot>& plots) {
  Words names;
  for (const Plot& plot : plots) names.push_back(plot.name);
  return names;
}

const Series& find_series(const Chart& chart, const std::function<bool(const Series&)>& matches) {
  return chart.series.at(std::ranges::find_if(chart.series, matches) - chart.series.begin());
}

const Series& named(const Chart& chart, const std::string& name) {
  return find_series(chart, [&](const Series& series) { return series.name == name; });
}

const Series& drawn_as(const Chart& chart, Form form) {
  return find_series(chart, [&](const Series& series) { return series.form == form; });
}

Tally detailed(const std::string& code, const std::string& channel, std::uint64_t bits, std::size_t threads = 1) {
  PointSpec spec = specify_point(code, channel);
  spec.detail = true;
  return simulate(spec, {bits}, threads).tally;
}

TEST(Markup, KeepsAnyTextAsText) {
  EXPECT_EQ(Markup("<a href=\"x\">&").source(), "&lt;a href=&quot;x&quot;&gt;&amp;");
  EXPECT_EQ(Markup("é→😀\t\n").source(), "é→😀\t\n");
  EXPECT_EQ(Markup(std::string("\0\x1b\x7f", 3)).source(), R"(\x00\x1b\x7f)");
  // Stray, overlong, a surrogate, a C1 control, barred from XML, past Unicode, and cut short.
  EXPECT_EQ(Markup("\x80 \xc0\xbc \xed\xa0\x80 \xc2\x9b \xef\xbf\xbf \xf4\x90\x80\x80 \xe2<").source(),
            R"(\x80 \xc0\xbc \xed\xa0\x80 \xc2\x9b \xef\xbf\xbf \xf4\x90\x80\x80 \xe2&lt;)");
  EXPECT_EQ(element("b", {{"title", "\">"}, {"x", 1.234}}, "<").source(), R"(<b title="&quot;&gt;" x="1.23">&lt;</b>)");
}

TEST(Scale, ShowsEverySampleWhateverTheRange) {
  const std::vector<std::vector<double>> cases = {{0}, {5}, {0, 1e-9, 0.1}, {1e-300, 1}, {0.1, 0.1000001}, {3, 4e9}};
  for (const std::vector<double>& values : cases) {
    for (const bool logarithmic : {false, true}) {
      Chart chart{.x = {.logarithmic = logarithmic}, .y = {.logarithmic = logarithmic}, .series = {{}}};
      for (const double value : values) chart.series[0].samples.push_back({value, value});
      for (const double value : values) {
        EXPECT_TRUE(Scale::across(chart).shows(value)) << value;
        EXPECT_EQ(Scale::upward(chart).shows(value), value > 0 || !logarithmic) << value;
      }
      EXPECT_THAT(to_svg(chart), Not(testing::ContainsRegex("nan|inf")));
    }
  }
}

TEST(Detail, ChangesNoCountAndDoesNotDependOnThreads) {
  const std::string code = "turbo:k=100,decoder=log-map";  // Whose early iterations do not depend on how many follow.
  for (const char* channel : {"bsc:0.14", "awgn:ebn0=0.8"}) {
    Tally tally = detailed(code, channel, 100'000);
    EXPECT_EQ(detailed(code, channel, 100'000, 3), tally);
    EXPECT_EQ(tally.detail.stepped_bits, tally.bits.trials);
    ASSERT_EQ(tally.detail.errors_after.size(), 8);
    EXPECT_EQ(tally.detail.errors_after.back(), tally.bits.errors);
    EXPECT_EQ(tally.detail.errors_after[1], simulate(code + ",iterations=2", channel, 100'000).tally.bits.errors);
    tally.detail = {};
    EXPECT_EQ(simulate(code, channel, 100'000).tally, tally);
  }
}

TEST(Detail, HoldsEveryFlipOfTheFirstBatchesAlone) {
  for (const char* channel : {"bsc:0.9", "awgn:esn0=0", "burst:ber=0.01,length=20"}) {
    const Tally tally = detailed("none", channel, 1 << 20);
    std::uint64_t flips = 0;
    for (std::size_t at = 0; at < tally.detail.stretches.size(); ++at) flips += at * tally.detail.stretches[at];
    EXPECT_EQ(flips, tally.channel_errors) << channel;
  }
  const Detail detail = detailed("none", "bsc:0.1", 50'000'000).detail;
  const double uses = Detail::kStretchBits * std::accumulate(detail.stretches.begin(), detail.stretches.end(), 0.0);
  EXPECT_GE(uses, Detail::kChannelUses);
  EXPECT_LE(uses, 2 * Detail::kChannelUses);
}

TEST(Plots, OfASweepCarryWhatTheoryKnows) {
  const auto plots = plots_of_run({"--code", "repetition:3", "--code", "hamming:127", "--channel", "bsc", "--sweep",
                                   "p=0,1e-4,1e-3,0.01,0.1", "--bits", "1e6", "--target-ber", "1e-3"});
  ASSERT_THAT(names_in(plots), ElementsAre("ber", "fer", "survival", "plane", "flips"));
  const Chart& ber = plots[0].chart;
  EXPECT_TRUE(Scale::across(ber).has_break());
  EXPECT_TRUE(ber.series[0].samples.at(0).is_bound);
  const Series& exact = drawn_as(ber, Form::kCurve);
  EXPECT_GT(exact.samples.size(), 40);
  for (const Sample& at : exact.samples) EXPECT_NEAR(at.y, at.x * at.x * (3 - 2 * at.x), 1e-12);
  for (const Sample& at : named(ber, "uncoded").samples) EXPECT_NEAR(at.y, std::min(at.x, 1 - at.x), 1e-12);
  EXPECT_NEAR(1 - binary_entropy(drawn_as(ber, Form::kUpright).samples.at(0).x), 120.0 / 127, 1e-6);

  const Chart& survival = plots[2].chart;
  for (const Sample& at : named(survival, "above capacity").samples) EXPECT_NEAR(at.y, 1 - binary_entropy(at.x), 1e-9);
  for (const Sample& at : named(survival, "limit at n = 127").samples) EXPECT_LT(at.y, 1);

  const Series &seen = named(plots[4].chart, "seen"), &law = named(plots[4].chart, "binomial law");
  const double stretches = double{Detail::kChannelUses} / Detail::kStretchBits;
  EXPECT_NEAR(seen.samples.at(0).y, std::pow(0.999, 256), 5 * 0.5 / std::sqrt(stretches));
  EXPECT_NEAR(law.samples.at(0).y, std::pow(0.999, 256), 5 * 0.5 / std::sqrt(stretches));
}

TEST(Plots, WithoutASweepLeadWithThePlane) {
  const auto plots =
      plots_of_run({"--code", "none", "--code", "turbo:k=200", "--channel", "bsc:0.11", "--bits", "1e4"});
  ASSERT_THAT(names_in(plots), ElementsAre("plane", "iterations", "flips"));
  EXPECT_EQ(named(plots[0].chart, "turbo:k=200,rate=1/3").samples.at(0).x, 200.0 / 612);
  for (const Sample& at : named(plots[0].chart, "out of reach").samples)
    EXPECT_NEAR(1 - binary_entropy(at.y), std::min(1.0, (1 - binary_entropy(0.11)) / at.x), 1e-6);
}

TEST(Plots, LeaveOutDeclinedEstimatesAndSaySo) {
  const auto plots =
      plots_of_run({"--code", "turbo:k=40", "--channel", "bsc", "--sweep", "p=1e-6,1e-5", "--rare", "--bits", "4e3"});
  EXPECT_THAT(named(plots.at(0).chart, "turbo:k=40,rate=1/3 (no estimate)").samples, testing::IsEmpty());
  EXPECT_TRUE(Scale::across(plots[0].chart).shows(1e-6));
}

TEST(TextPlot, PutsEachMarkOnTheRowOfItsRate) {
  const std::vector<Sample> samples = {{0, 0.1}, {1, 1e-3}, {.x = 2, .y = 1e-5, .is_bound = true}};
  const std::string text =
      text_plot({.x = {"p"}, .y = {"BER", true}, .series = {{.name = "a\x1b[2J", .samples = samples}}});
  EXPECT_THAT(text, testing::ContainsRegex(R"(1e-1 \|  o)"));
  EXPECT_THAT(text, testing::ContainsRegex(R"(1e-3 \|[ .]+o)"));
  EXPECT_THAT(text, testing::ContainsRegex(R"(1e-5 \| +v)"));
  EXPECT_THAT(text, HasSubstr(R"(o a\x1b[2J)"));
}

TEST(Reference, ReadsWhatSpreadsheetsSave) {
  const Scratch folder;
  for (const char* text : {"-1.5,0.25\n2,1e-3\n", "\xEF\xBB\xBF-1.5,0.25\r\n2,1.00E-03", "2 0.001\r-1.5  0.25\r",
                           "Figure 3\n\nEb/N0;BER;\n−1,5;25%;\n;;\n2;0,001;\n3;;\n4;0\n",
                           "\"x, dB\",\"BER\"\n\"-1,5\",\"0,25\"\n# Note\n\"2\",\"0,001\"\n",
                           "SNR,BER (%)\n-1.5,25\n2,0.1\n", "\t-1.5\t.25\n\t2\t.001\n"}) {
    const Reference reference = read_reference(folder.write("paper.csv", text));
    EXPECT_THAT(reference.rates, ElementsAre(Pair(-1.5, 0.25), Pair(2, 0.001))) << text;
    EXPECT_FALSE(reference.of_frames);
  }
  for (const char* text : {"SNR,BLER\n1,0.5\n", "SNR,FER\ndB,-\n1,0.5\n", "# Eb/N0 (dB) FER\n1 0.5\n"})
    EXPECT_TRUE(read_reference(folder.write("paper.csv", text)).of_frames) << text;
  EXPECT_FALSE(read_reference(folder.write("paper.csv", "SNR,reference\n1,0.5\n")).of_frames);
}

TEST(Reference, NamesTheLineThatItCannotRead) {
  const Scratch folder;
  const auto reading = [&](const std::string& text) {
    return [&folder, text] { read_reference(folder.write("paper.csv", text)); };
  };
  EXPECT_THAT(reading("1,0.1\n2,0.1,0.2\n"), IsRefusedNaming("line 2: it has 3 cells"));
  EXPECT_THAT(reading("1,-3\n"), IsRefusedNaming("line 1: '-3' is not an error rate"));
  EXPECT_THAT(reading("1 dB,0.1\n2,0.01\n"), IsRefusedNaming("line 1: '1 dB' is not a number"));
  EXPECT_THAT(reading("NaN,0.1\n2,0.01\n"), IsRefusedNaming("line 1: 'NaN' is not a number"));
  EXPECT_THAT(reading("BER,p\n0.1,0.2\n"), IsRefusedNaming("line 1: BER is the first column"));
  EXPECT_THAT(reading("p,BER\n"), IsRefusedNaming("no row of two numbers"));
}

}  // namespace
}  // namespace noisewire
