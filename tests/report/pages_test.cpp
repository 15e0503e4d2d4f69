#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>

#include "common/support/input_file.h"
#include "report/page/markup.h"
#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const Words kSweep = {"run", "--channel", "bsc", "--sweep", "p=0,0.001,0.01,0.1", "--bits", "1e5"};

class Pages : public testing::Test {
 protected:
  /// Returns the path of the saved results.
  std::string save(const std::string& name, const Words& words) const {
    const Outcome outcome = noisewire(words + Words{"--save", folder_.path(name)});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return folder_.path(name);
  }

  std::string page_of(const Words& words) const {
    const Outcome outcome = noisewire(words + Words{"--html", folder_.path("page.html")});
    EXPECT_THAT(outcome.status, testing::AnyOf(0, 3)) << outcome.err;
    return folder_.read("page.html");
  }

  Scratch folder_;
};

TEST_F(Pages, ReportGivesWhatTheRunGave) {
  const Words run = kSweep + Words{"--code", "turbo:k=100", "--save", folder_.path("saved.json")};
  const Outcome outcome = noisewire(run + Words{"--html", folder_.path("run.html")});
  const Words report = {"report", folder_.path("saved.json")};
  EXPECT_EQ(noisewire(report).out, outcome.out);
  EXPECT_EQ(page_of(report), folder_.read("run.html"));
  EXPECT_THAT(page_of(report), HasSubstr("<pre>noisewire run --code turbo:k=100 --channel bsc"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("BER against")));
}

TEST_F(Pages, DetailIsTheSameOverTcpInOneProcessAndAfterResuming) {
  const auto detail = [&](const std::string& saved, const Words& more) {
    const Words run = {"run", "--code", "turbo:k=512", "--channel", "bsc:0.13", "--save", folder_.path(saved)};
    return ask(run + more)["points"][0].at("detail");
  };
  const nlohmann::json whole = detail("tcp.json", {"--bits", "9e5"});
  EXPECT_EQ(detail("local.json", {"--bits", "9e5", "--in-process"}), whole);
  EXPECT_NE(detail("resumed.json", {"--bits", "1e5"}), whole);
  EXPECT_EQ(detail("resumed.json", {"--bits", "9e5"}), whole);
}

TEST_F(Pages, SeveralResultsShareOneTargetAndOneTable) {
  const std::string first = save("a.json", kSweep + Words{"--code", "hamming", "--target-ber", "1e-2"});
  const std::string second = save("b.json", kSweep + Words{"--code", "repetition"});
  EXPECT_THAT(noisewire({"report", first, second}).out,
              HasSubstr("repetition:n=3,decoder=hard on bsc reaches BER 0.01"));
  EXPECT_EQ(std::ranges::count(noisewire({"report", first, second, "--csv"}).out, '\n'), 9);
}

TEST_F(Pages, EachPlotGoesToItsOwnFile) {
  const std::string saved = save("a.json", kSweep + Words{"--code", "hamming"});
  const Outcome outcome = noisewire({"report", saved, "--svg", folder_.path("x.svg"), "--reference",
                                     folder_.write("paper.csv", "p;FER\n0,01;0,002\n")});
  EXPECT_THAT(folder_.names(), ElementsAre("a.json", "paper.csv", "x-fer.svg", "x-flips.svg", "x-plane.svg", "x.svg"));
  EXPECT_THAT(outcome.err, HasSubstr("x-fer.svg: Frame error rate against p"));
  EXPECT_THAT(folder_.read("x-fer.svg"), HasSubstr("paper (reference)"));
  EXPECT_THAT(folder_.read("x.svg"), Not(HasSubstr("paper")));
}

TEST_F(Pages, NoInputIsOverwritten) {
  const std::string saved = save("x-fer.svg", kSweep + Words{"--code", "hamming"}), before = folder_.read("x-fer.svg");
  expect_refusal({"report", saved, "--html", saved}, "is an input");
  expect_refusal({"report", saved, "--svg", folder_.path("x.svg")}, "x-fer.svg is an input");
  expect_refusal(kSweep + Words{"--code", "hamming", "--save", saved, "--html", saved}, "is also --save");
  expect_refusal({"send", saved, "--code", "none", "--channel", "bsc:0", "--html", saved}, "the file being sent");
  EXPECT_THAT(folder_.names(), ElementsAre("x-fer.svg"));
  EXPECT_EQ(folder_.read("x-fer.svg"), before);
}

TEST_F(Pages, ReportNeedsNoFileThatASpecNames) {
  std::string json = folder_.read(save("a.json", kSweep + Words{"--code", "hamming"}));
  boost::replace_all(json, "hamming:n=7,decoder=hard", "ldpc:file=absent.alist");
  boost::replace_all(json, "\"bsc", "\"trace");
  EXPECT_THAT(page_of({"report", folder_.write("a.json", json)}), HasSubstr("ldpc:file=absent.alist</text>"));
}

TEST_F(Pages, ReportRefusesWhatItCannotDraw) {
  const std::string point = save("a.json", {"run", "--code", "none", "--channel", "bsc:0.1"});
  expect_refusal({"report"}, "a file of results is needed");
  expect_refusal({"report", folder_.write("b.json", "[]")}, "not a file of Noisewire's results");
  expect_refusal({"report", point, "--reference", point}, "add --html or --svg");
  expect_refusal({"report", point, "--reference", point, "--svg", folder_.path("x.svg")}, "--sweep");
}

/// Opens a local file, and returns its document once its scripts have run.
std::string in_chromium(const std::string& path, bool dark) {
  const Scratch profile;
  Words command = {"chromium",
                   "--headless",
                   "--disable-gpu",
                   "--disable-quic",
                   "--no-first-run",
                   "--disable-sync",
                   "--disable-background-networking",
                   "--disable-component-update",
                   "--user-data-dir=" + profile.path(),
                   dark ? "--blink-settings=preferredColorScheme=0" : "--blink-settings=preferredColorScheme=1"};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");  // It will not start as root otherwise.
  return Process(command + Words{"--dump-dom", "file://" + path}).wait().out;
}

TEST_F(Pages, ReadWellInABrowser) {
  if (Process({"chromium", "--version"}).wait().status != 0) GTEST_SKIP() << "Chromium is not installed";
  const Words pages = {
      page_of(kSweep + Words{"--code", "turbo:k=100", "--code", "hamming", "--sweep", "n=7,8,15,16,31,32,63,64",
                             "--target-ber", "1e-3"}),
      page_of({"run", "--code", "repetition", "--channel", "awgn:esn0=-3", "--sweep", "n=1:2:9", "--bits", "1e4"}),
      page_of({"run", "--code", "hamming", "--channel", "bsc", "--sweep", "p=1e-30,1e-9", "--bits", "1e4"}),
      page_of({"send", folder_.write("<script>\"\xff" + std::string(80, 'w'), "text"), "--code", "none", "--code",
               "turbo:k=40+interleave:depth=8", "--channel", "gilbert:p=0.01,r=0.1,good=0.001,bad=0.3"})};
  Markup frames;
  for (const std::string& page : pages)
    for (const double width : {360, 1200}) frames += element("iframe", {{"width", width}, {"srcdoc", page}}, {});
  const std::string script = read_whole_file(project_file("tests/report/page_faults.js"), 1 << 20);
  const std::string path = folder_.write(
      "frames.html", "<!DOCTYPE html><meta charset=utf-8><script>" + script + "</script>" + frames.source());
  EXPECT_THAT(in_chromium(path, false), HasSubstr("<body>8 light pages, with faults: []</body>"));
  EXPECT_THAT(in_chromium(path, true), HasSubstr("<body>8 dark pages, with faults: []</body>"));
}

}  // namespace
}  // namespace noisewire
