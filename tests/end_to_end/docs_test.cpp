#include <fstream>

#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using testing::HasSubstr;

/// A copy of what a reader has in the project's folder.
class Docs : public testing::Test {
 protected:
  Docs() {
    std::filesystem::copy(project_file("examples"), scratch_.path("examples"),
                          std::filesystem::copy_options::recursive);
    std::filesystem::create_directory(scratch_.path("received"));
  }

  Outcome type(const std::string& line) const {
    return Process({"sh", "-c", "cd \"$1\" && " + line, "sh", scratch_.path()}).wait();
  }

  Scratch scratch_;
};

TEST_F(Docs, EveryCommandOfTheTutorialRuns) {
  std::ifstream tutorial(project_file("docs/tutorial.md"));
  int commands = 0;
  for (std::string line; std::getline(tutorial, line);) {
    if (!line.starts_with("    noisewire ")) continue;
    ++commands;
    const bool unprotected = line.find("sample.txt --code none") != std::string::npos;
    const Outcome outcome = type(line);
    EXPECT_EQ(outcome.status, unprotected ? 3 : 0) << line << '\n' << outcome.err;
  }
  EXPECT_EQ(commands, 12);
}

TEST_F(Docs, EveryCommandsHelpEndsWithAnExampleThatWorksAnywhere) {
  const Scratch elsewhere;
  std::istringstream overview(noisewire({"--help"}).out);
  int commands = 0;
  for (std::string line; std::getline(overview, line) && !line.starts_with("Usage");) {
    if (!line.starts_with("  ")) continue;
    ++commands;
    const std::string help = noisewire({line.substr(2, line.find(' ', 2) - 2), "--help"}).out;
    ASSERT_THAT(help, HasSubstr("Example:\n"));
    const std::string example = help.substr(help.find("Example:\n") + 9);
    const Outcome outcome = type("cd '" + elsewhere.path() + "' && " + example);
    EXPECT_EQ(outcome.status, 0) << example << outcome.err;
  }
  EXPECT_GE(commands, 11);
  EXPECT_THAT(noisewire({"--version"}).out, testing::MatchesRegex("noisewire [0-9.]+\n"));
}

}  // namespace
}  // namespace noisewire
