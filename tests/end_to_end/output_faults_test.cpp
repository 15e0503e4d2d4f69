#include <fmt/format.h>

#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using testing::HasSubstr;

/// It never ends, so a fault that is reported was found before the work.
const std::string kEndlessRun = "noisewire run --code none --channel bsc:0.1 --bits 1e18";

Outcome shell(const std::string& script) { return Process({"sh", "-c", script}).wait(); }

TEST(StandardOutput, ClosedOrFullIsFoundBeforeTheRun) {
  for (const char* redirection : {" >&-", " >/dev/full", " --in-process >&-"}) {
    const Outcome outcome = shell(kEndlessRun + redirection);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write to standard output"));
  }
}

TEST(StandardOutput, AReaderThatLeavesDoesNotCostTheSavedResults) {
  const Scratch scratch;
  const std::string saved = scratch.path("saved.json");
  const Outcome outcome = shell(
      "trap '' PIPE; { while echo; do sleep 0.01; done; noisewire run --code none --channel bsc:0.1 --bits 1e5 "
      "--save " +
      saved + "; echo status $? >&2; } | true");
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("standard output: Broken pipe"), HasSubstr("status 1")));
  EXPECT_EQ(nlohmann::json::parse(scratch.read("saved.json"))["points"][0]["info_bits"], 100'000);
}

TEST(OutputFiles, AFullDiskOrAnUnwritableFolderIsFoundBeforeTheRun) {
  const Scratch scratch;
  for (const char* option : {"--save", "--html", "--record"}) {
    // A limit on the size of files fails the same calls as a full disk does.
    const Outcome full = shell(fmt::format("ulimit -f 8; {} {} {}", kEndlessRun, option, scratch.path("out")));
    EXPECT_EQ(full.status, 1) << option;
    EXPECT_THAT(full.err, HasSubstr("cannot write " + scratch.path("out")));
    const Outcome unwritable = shell(fmt::format("{} {} /proc/out", kEndlessRun, option));
    EXPECT_EQ(unwritable.status, 2) << option;
    EXPECT_THAT(unwritable.err, HasSubstr("cannot write /proc/out"));
  }
  EXPECT_THAT(scratch.names(), testing::IsEmpty());
}

TEST(OutputFiles, CountsThatCanNoLongerBeSavedArePrinted) {
  const Scratch scratch;
  const std::string folder = scratch.path("folder");
  std::filesystem::create_directory(folder);
  Process run({"sh", "-c", fmt::format("{} --json --save {}/saved.json", kEndlessRun, folder)});
  eventually([&] { return std::filesystem::exists(folder + "/saved.json"); }, "it saves");
  std::filesystem::rename(folder, scratch.path("moved"));
  const Outcome outcome = run.wait();
  EXPECT_EQ(outcome.status, 1);
  const auto results = nlohmann::json::parse(outcome.out);
  EXPECT_THAT(results["error"].get<std::string>(), HasSubstr("cannot write"));
  EXPECT_GT(results["points"][0]["info_bits"],
            nlohmann::json::parse(scratch.read("moved/saved.json"))["points"][0]["info_bits"]);
}

}  // namespace
}  // namespace noisewire
