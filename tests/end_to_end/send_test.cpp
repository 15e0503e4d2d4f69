#include <numeric>

#include "common/random/generator.h"
#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

/// Letters of unequal frequency.
std::string some_text(std::size_t size) {
  Dice dice{Key(size)};
  std::string text(size, ' ');
  for (char& letter : text) letter = static_cast<char>('a' + dice.below(1 + dice.below(26)));
  return text;
}

std::size_t differences(const std::string& a, const std::string& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0U, std::plus(), std::not_equal_to());
}

class Send : public testing::Test {
 protected:
  Words sending(const std::string& contents, const std::string& code, const std::string& channel) const {
    return {"send",      scratch_.write("in, é+", contents),
            "--code",    code,
            "--channel", channel,
            "--output",  scratch_.path("out")};
  }

  Scratch scratch_;
};

TEST_F(Send, AnyFileArrivesWhole) {
  for (const std::string& contents :
       {std::string(), std::string(1, '\0'), std::string(300'000, 'a'), some_text(262'144), some_text(900'001)}) {
    for (const char* code : {"turbo:k=1723", "repetition:31+interleave:depth=3"}) {
      EXPECT_EQ(ask(sending(contents, code, "bsc:0.02") + Words{"--threads", "3"})["file"]["intact"], true);
      EXPECT_TRUE(scratch_.read("out") == contents) << contents.size() << " bytes by " << code;
    }
  }
}

TEST_F(Send, ReportsTheSourceAgainstShannon) {
  const auto file = ask(sending("ELEVENELVES", "repetition:3", "bsc:0"))["file"];
  EXPECT_EQ(file["payload_bits"], 23);
  EXPECT_NEAR(file["entropy"], 2.040373, 5e-7);
  EXPECT_NEAR(file["least_channel_uses"], 11 * 2.040373, 1e-5);
  EXPECT_EQ(file["channel_uses"], 3 * 24);
}

TEST_F(Send, DamageIsCountedStaysLocalAndIsTheSameOnAnyThreads) {
  const std::string text = some_text(2'000'000);
  const Words send = sending(text, "none", "burst:ber=1e-5,length=4");
  const auto results = ask(send, 3);
  const std::string arrived = scratch_.read("out");
  ASSERT_EQ(arrived.size(), text.size());
  EXPECT_EQ(results["file"]["bytes_wrong"], differences(text, arrived));
  EXPECT_LE(differences(text, arrived), 2048 * results["points"][0]["channel_errors"].get<std::size_t>());
  for (const Words& way : {Words{"--threads", "5"}, Words{"--in-process"}}) {
    ask(send + way, 3);
    EXPECT_TRUE(scratch_.read("out") == arrived) << way[0];
  }
}

TEST_F(Send, ReadsAPipe) {
  const std::string script = "cat | noisewire send - --code none --channel bsc:0 --output " + scratch_.path("out");
  EXPECT_EQ(Process({"sh", "-c", script}, "through a pipe").wait().status, 0);
  EXPECT_EQ(scratch_.read("out"), "through a pipe");
}

TEST_F(Send, TakesStandardInputFromWhereItStands) {
  const std::string script =
      "read -r header; noisewire send - --code none --channel bsc:0 --output " + scratch_.path("out");
  EXPECT_EQ(Process({"sh", "-c", script}, "a header\nthe rest").wait().status, 0);
  EXPECT_EQ(scratch_.read("out"), "the rest");
}

TEST_F(Send, AnOptionWithoutItsValueDoesNotTakeTheNextWord) {
  const Words send = {"send", scratch_.write("in", "x"), "--code", "none", "--channel", "bsc:0"};
  expect_refusal(send + Words{"--output", "--json"}, "--output needs a value");
  expect_refusal(send + Words{"--output=", scratch_.write("precious", "kept")}, "--output needs a value");
  EXPECT_EQ(scratch_.read("precious"), "kept");
}

TEST_F(Send, NeverReplacesItsInput) {
  const std::string input = scratch_.write("in", "precious");
  std::filesystem::create_symlink(input, scratch_.path("link"));
  for (const std::string& output : {input, scratch_.path("./link")})
    expect_refusal({"send", input, "--code", "none", "--channel", "bsc:0.5", "--output", output},
                   "the file being sent");
  EXPECT_EQ(scratch_.read("in"), "precious");
}

TEST_F(Send, RefusesFilesThatItCannotUse) {
  const Words link = {"--code", "none", "--channel", "bsc:0"};
  expect_refusal(Words{"send", scratch_.path("missing")} + link, "missing");
  expect_refusal(Words{"send", scratch_.path()} + link, "folder");
  expect_refusal(Words{"send", "/dev/zero"} + link, "device");
  expect_refusal(Words{"send", scratch_.write("in", "x"), "--output", scratch_.path("no/out")} + link, "no/out");
  expect_refusal(Words{"send", scratch_.path("in"), "--compress", "hufman"} + link, "did you mean huffman?");
}

TEST_F(Send, AFailedWriteLeavesTheOldOutput) {
  scratch_.write("out", "old");
  const Words limited = {"sh", "-c", "ulimit -f 1000 && exec noisewire \"$@\"", "sh"};
  const Outcome outcome = Process(limited + sending(some_text(1'000'000), "none", "bsc:0")).wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr("cannot write " + scratch_.path("out")));
  EXPECT_EQ(scratch_.read("out"), "old");
  EXPECT_EQ(scratch_.names().size(), 2);
}

}  // namespace
}  // namespace noisewire
