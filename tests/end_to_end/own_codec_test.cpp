#include <cmath>

#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using testing::HasSubstr;

std::string example(const std::string& name) { return "python3 '" + project_file("examples/python/" + name) + "'"; }

TEST(OwnCodec, ADecoderIsScoredBesideTheBuiltInOneOnTheSameNoise) {
  const auto results = ask({"run", "--code", "hamming:7,decoder=hard", "--channel", "awgn", "--sweep", "ebn0=2,4",
                            "--bits", "4e4", "--decoder-command", example("hamming_decoder.py")});
  ASSERT_EQ(results["curves"].size(), 2);
  const auto &own = results["points"][0], &built_in = results["points"][2];
  EXPECT_THAT(own["code"], HasSubstr("+external:name="));
  EXPECT_EQ(own["channel_errors"], built_in["channel_errors"]);
  EXPECT_LT(own["frame_errors"], built_in["frame_errors"]);
  EXPECT_TRUE(own["fer"]["exact"].is_null());
}

TEST(OwnCodec, AWholeCodeGivesTheCountsOfItsBuiltInTwin) {
  const Words run = {"run",
                     "--code",
                     "custom:n=3,k=1",
                     "--code",
                     "repetition:3",
                     "--channel",
                     "awgn:2",
                     "--bits",
                     "5e4",
                     "--encoder-command",
                     example("repetition_codec.py") + " encode",
                     "--decoder-command",
                     example("repetition_codec.py") + " decode"};
  for (const Words& way : {Words{}, Words{"--in-process"}}) {
    const auto points = ask(run + way)["points"];
    EXPECT_GT(points[0]["bit_errors"], 1000);
    EXPECT_EQ(points[0]["bit_errors"], points[1]["bit_errors"]);
  }
}

TEST(OwnCodec, GetsPlainFramesBehindAnInterleaver) {
  const auto results = ask({"run", "--code", "hamming:7+interleave:depth=50", "--channel", "burst:ber=0.02,length=20",
                            "--bits", "4e4", "--decoder-command", example("hamming_decoder.py")});
  EXPECT_EQ(results["points"][0]["bit_errors"], results["points"][1]["bit_errors"]);
  EXPECT_EQ(counts_in(nlohmann::json::parse(
                Process({"sh", "-c", results["command"].get<std::string>() + " --json"}).wait().out)),
            counts_in(results));
}

TEST(OwnCodec, OneThatFailsIsNamedWithItsStderr) {
  for (const auto& [command, cause] :
       {std::pair{"echo oops >&2; exit 7", "exited with status 7 before it had answered; its stderr ends: oops"},
        {"echo thinking >&2; sleep 1000; true", "stalled for 1 s"},
        {"cat", "wrong length"},
        {"no-such-program", "not found"}}) {
    const Outcome outcome = noisewire(
        {"run", "--code", "hamming:7", "--channel", "bsc:0.1", "--decoder-command", command, "--command-timeout", "1"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the decoder command `" + std::string(command) + "`"));
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST(OwnCodec, ASlowDecoderIsNotADeadPeer) {
  EXPECT_EQ(ask({"run", "--code", "hamming:7", "--channel", "bsc:0", "--bits", "100", "--decoder-command",
                 "sleep 6.5; " + example("hamming_decoder.py")})["points"][0]["frames"],
            25);
}

TEST(OwnCodec, CommandsComeFromTheCommandLineAlone) {
  const Scratch scratch;
  expect_refusal({"run", scratch.write("e.toml", "code = 'none'\nchannel = 'bsc:0'\ndecoder-command = 'true'")},
                 "no key 'decoder-command'");
  expect_refusal({"run", "--code", "none+external", "--channel", "bsc:0"}, "--decoder-command");
  expect_refusal({"run", "--code", "custom:3,1", "--channel", "bsc:0"}, "--encoder-command");
}

TEST(OwnCodec, AReceiverStartedWithACommandTellsItsSenders) {
  const Process receiver({"noisewire-receiver", "--listen", "0", "--decoder-command", example("hamming_decoder.py")});
  const Process channel({"noisewire-channel", "--listen", "0", "--to", receiver.port(), "--channel", "bsc:0.1"});
  const Outcome outcome =
      Process({"noisewire-sender", "--to", channel.port(), "--code", "hamming:7", "--bits", "1e4", "--json"}).wait();
  const auto points = nlohmann::json::parse(outcome.out)["points"];
  EXPECT_THAT(points[0]["code"], HasSubstr("external"));
  EXPECT_EQ(points[0]["bit_errors"], points[1]["bit_errors"]);
}

TEST(OwnSender, SpeaksTheProtocolFromItsDefinitionAlone) {
  // Debian's protobuf package belongs to Debian's Python, and reads what Debian's protoc writes.
  const std::string python = "/usr/bin/python3", protoc = "/usr/bin/protoc";
  if (!std::filesystem::exists(protoc) || Process({python, "-c", "import google.protobuf"}).wait().status != 0)
    GTEST_SKIP() << "Python has no protobuf package";
  const Scratch scratch;
  ASSERT_EQ(
      Process({protoc, "--python_out=" + scratch.path(), "--proto_path=" + project_file("proto"), "noisewire.proto"})
          .wait()
          .status,
      0);
  Process receiver({"noisewire-receiver", "--listen", "0", "--once"});
  const Process channel({"noisewire-channel", "--listen", "0", "--to", receiver.port()});
  const Outcome outcome = Process({"PYTHONPATH=" + scratch.path(), python, project_file("examples/python/sender.py"),
                                   "localhost", channel.port(), "bsc:0.1"})
                              .wait();
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NEAR(std::stod(outcome.out.substr(4)), 0.028, 5 * std::sqrt(0.028 / 109'220));
  EXPECT_EQ(receiver.wait().status, 0);
}

}  // namespace
}  // namespace noisewire
