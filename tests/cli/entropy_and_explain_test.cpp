#include <cmath>

#include "common/compression/source_coder.h"
#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

TEST(Entropy, ReadsATextbookExampleFromStandardInput) {
  const auto got = nlohmann::json::parse(noisewire({"entropy", "--json"}, "ELEVENELVES").out);
  EXPECT_NEAR(got["plugin"], 2.040373, 1e-6);
  EXPECT_EQ(got["huffman_bits"], 23);
  EXPECT_EQ(got["kraft_sum"], 1);
  EXPECT_EQ(got["table"][0]["label"], "E");
  EXPECT_NEAR(got["table"][0]["information"], std::log2(11.0 / 5), 1e-12);
}

TEST(Entropy, DescriptionsAreWhatSendSpends) {
  const std::string text = project_file("examples/sample.txt");
  const auto descriptions = ask({"entropy", text})["descriptions"];
  ASSERT_EQ(descriptions.size(), source_coder_catalogue().size());
  for (const auto& description : descriptions) {
    const auto sent = ask({"send", text, "--code", "none", "--channel", "bsc:0", "--compress", description["coder"]});
    EXPECT_EQ(description["data_bits"], sent["points"][0]["channel_bits"]);
    EXPECT_EQ(description["model_bits"], sent["points"][0]["file"]["codebook_bits"]);
    EXPECT_LE(descriptions[0]["total_bits"], description["total_bits"]);
  }
}

TEST(Entropy, SaysWhenItSamples) {
  const Scratch scratch;
  const Words words = {"entropy", scratch.write("long", std::string(3 * kChunkBytes + 5, 'a') + "b")};
  EXPECT_THAT(noisewire(words).out, Not(HasSubstr("Estimated")));
  EXPECT_THAT(noisewire(words + Words{"--sample", "1"}).out, HasSubstr("Estimated from 262,144 bytes"));
  EXPECT_EQ(ask(words + Words{"--sample", "1"})["distinct"], 2);
}

TEST(Entropy, ABorrowedCodebookCostsTheDivergence) {
  const Scratch scratch;
  const Words words = {"entropy", "--counts", scratch.write("here", "c,4\nb,2\na,2"), "--codebook-from"};
  const auto got = ask(words + Words{scratch.write("there", "a,2\nb,1\nc,1")})["codebook_from"];
  EXPECT_EQ(got["cross_entropy"], 1.75);
  EXPECT_NEAR(got["kl_divergence"], 0.25, 1e-12);
  EXPECT_EQ(got["spent_bits"], 14);
  const auto lacking = ask(words + Words{scratch.write("fewer", "a,2")})["codebook_from"];
  EXPECT_EQ(lacking["missing"], 2);
  EXPECT_EQ(lacking["spent_bits"], 14);
}

TEST(Entropy, PagesKeepNamesAndLabelsAsText) {
  const Scratch scratch;
  for (const char* counts : {"<i>,5\n\x1b[2J,1", "<i>,1", "<i>,0"}) {
    const Outcome outcome =
        noisewire({"entropy", "--counts", scratch.write("<i>", counts), "--html", scratch.path("page")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, Not(HasSubstr("\x1b")));
    EXPECT_THAT(scratch.read("page"), AllOf(HasSubstr("&lt;i&gt;"), Not(HasSubstr("<i>")), Not(HasSubstr("nan"))));
  }
  expect_refusal({"entropy", scratch.path("page"), "--html", scratch.path("page")}, "being read");
}

std::string explained(const std::string& code, const std::string& channel, const std::string& word) {
  return noisewire({"explain", "--code", code, "--channel", channel, word}).out;
}

TEST(Explain, ShowsTheSyndromeAndThePosterior) {
  // One flip from a codeword: p q^6 against p q^6 + 3 p^2 q^5 + 4 p^3 q^4 + 4 p^4 q^3 + 3 p^5 q^2 + p^6 q.
  EXPECT_THAT(explained("hamming:7", "bsc:0.1", "1100101"),
              AllOf(HasSubstr("syndrome is 110: a flip of bit 2"),
                    ContainsRegex("1000 +1000101 +2 +0.0625 +0.05314 +0.7201"), HasSubstr("decoder gives 1000.")));
  EXPECT_THAT(explained("hamming:8", "bsc:0.1", "11000000"), AllOf(HasSubstr("4 messages tie"), HasSubstr("flags")));
}

TEST(Explain, WeighsByEachChannelsLaw) {
  EXPECT_THAT(explained("repetition:3", "bsc:0.1", "101"), HasSubstr("message is 1, with posterior 0.9."));
  EXPECT_THAT(explained("repetition:3", "bsc:0.9", "101"), HasSubstr("message is 0, with posterior 0.9."));
  // The LLR is 4 Es/N0 times the sum, here 2, although the vote goes the other way.
  EXPECT_THAT(explained("repetition:3", "awgn:esn0=0", "-0.2,-0.3,1"),
              HasSubstr("message is 0, with posterior 0.8808. This code's decoder gives 0."));
  EXPECT_THAT(explained("parity:3", "bec:0.2", "1?0 0"),
              HasSubstr("message is 110, with posterior 1. This code's decoder gives 110."));
  // Three ones all dropped, against three zeros kept: 1/8 to 1.
  EXPECT_THAT(explained("repetition:3", "z:0.5", "000"), HasSubstr("message is 0, with posterior 0.8889."));
  // Two flips in a row: start in a burst (1/2), stay in it (0.9), and flip each time (1/4).
  EXPECT_THAT(explained("repetition:2", "gilbert:p=0.1,r=0.1,good=0,bad=0.5", "00"),
              ContainsRegex("1 +11 +1 2 +0.5 +0.1125"));
}

TEST(Explain, RefusesWhatItCannotShow) {
  const auto words = [](const char* code, const char* channel, const char* word) {
    return Words{"explain", "--code", code, "--channel", channel, word};
  };
  expect_refusal(words("turbo", "bsc:0.1", "0"), "too large");
  expect_refusal(words("hamming:7+interleave:depth=2", "bsc:0.1", "0"), "block");
  expect_refusal(words("hamming:7", "bsc:0.1", "0101"), "needs 7 bits");
  expect_refusal(words("repetition:3", "bsc:0.1", "0?1"), "0s and 1s");
  expect_refusal(words("repetition:3", "awgn:3", "011"), "3 samples");
  expect_refusal(words("repetition:3", "bsc:0", "011"), "any codeword");
}

}  // namespace
}  // namespace noisewire
