#include <boost/algorithm/string/replace.hpp>

#include "common/support/format.h"
#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using boost::replace_all_copy;
using testing::HasSubstr;

constexpr const char* kMatrix = "5 3\n2 3\n1 2 2 2 1\n3 2 3\n1\n1 2\n2 3\n1 3\n3\n";
constexpr const char* kMarks = "0\n1\n0\n0\n0\n1\n1\n0\n0\n0\n";

/// A kind of file, and a shell command that reads it as `in` and prints a result.
struct Format {
  std::string command, text;
  bool is_table = false, takes_title = false;
};

std::vector<Format> formats() {
  const std::string sweep = "noisewire run --code hamming:7 --channel awgn --sweep ebn0=0,2 --bits 1e3 --json";
  const std::string results = Process({"sh", "-c", sweep}).wait().out;
  return {
      {"noisewire run in --csv | cut -d, -f1-20", "code = 'none'\nchannel = 'bsc:0.1'\nbits = 1e3\n"},
      {"noisewire report in --csv", results},
      {"noisewire fit in --json", kMarks, false, true},
      {"noisewire fit in --column Lost --json", "rssi,lost\n-70.5,0\n-91.5,1\n-70.5,0\n", true, true},
      {"noisewire entropy --counts --json in", "bird,count\nowl,4\nwren,12\n", true, true},
      {"noisewire list ldpc:file=in --export matrix", replace_all_copy(std::string(kMatrix), " ", ","), true, true},
      {"noisewire list ldpc:file=in --export matrix", "3,2,3\n1,-1,0\n-1,2,1\n", true, true},
      {"noisewire decode --code repetition:3 --text < in", "-0.4,-0.3,2.5\n0.4,0.3,-2.5\n", true},
      {sweep + " > r.json && noisewire report r.json --reference in --svg p.svg && cat p-fer.svg",
       "Eb/N0,FER\n0.5,0.25\n1.5,0.125\n", true, true},
  };
}

Outcome read_as(const Format& format, const std::string& text) {
  const Scratch scratch;
  scratch.write("in", text);
  return Process({"env", "-C", scratch.path(), "sh", "-c", format.command}).wait();
}

TEST(OrdinaryFiles, GiveTheResultOfCleanOnes) {
  for (const Format& format : formats()) {
    const std::string clean = read_as(format, format.text).out;
    ASSERT_NE(clean, "") << format.command;
    Words variants = {"\xEF\xBB\xBF" + replace_all_copy(format.text, "\n", " \r\n\r\n")};
    if (format.takes_title) variants.push_back("Results of Monday's trial\n\n" + format.text);
    if (format.is_table) {
      variants.push_back(replace_all_copy(replace_all_copy(format.text, ",", ";"), ".", ","));
      variants.push_back('"' + replace_all_copy(replace_all_copy(format.text, ",", R"(",")"), "\n", "\"\n\"") + '"');
    }
    for (const std::string& text : variants) {
      const Outcome outcome = read_as(format, text);
      EXPECT_EQ(outcome.out, clean) << format.command << '\n' << text << outcome.err;
    }
  }
}

TEST(OrdinaryFiles, InUtf16AreRefusedAsThat) {
  for (const Format& format : formats()) {
    std::string wide = "\xFF\xFE";
    for (const char letter : format.text) wide += {letter, '\0'};
    EXPECT_THAT(read_as(format, wide).err, HasSubstr("UTF-8")) << format.command;
  }
}

TEST(OrdinaryFiles, OfFramesLoseNoRowUnseen) {
  const Words encode = {"encode", "--code", "hamming:7", "--text"};
  EXPECT_EQ(noisewire(encode, "1.000e+00 0.000e+00 0.0 FALSE\n").out, "1000101\n");
  EXPECT_THAT(noisewire(encode, "1,0,0,0\n#N/A,0,0,0\n").err, HasSubstr("line 2 has '#N/A'"));
  EXPECT_THAT(noisewire(encode, "a,b,c,d\n1,0,0,0\n").err, HasSubstr("start a title or headings with #"));
}

TEST(OrdinaryFiles, GiveTheSameResultInALocaleWithDecimalCommas) {
  const Scratch locales;
  std::string letters = "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n";
  for (int letter = 0; letter < 128; ++letter) letters += fmt::format("<U{0:04X}> /x{0:02x}\n", letter);
  const std::string numbers = "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n";
  Process({"localedef", "-c", "-f", locales.write("letters", letters + "END CHARMAP\n"), "-i",
           locales.write("numbers", numbers), locales.path("commas")})
      .wait();
  const std::string setting = fmt::format("unset LC_ALL LANG; export LOCPATH='{}' LC_NUMERIC=commas; ", locales.path());
  ASSERT_EQ(read_as({setting + "env printf %.1f 1"}, "").out, "1,0");
  for (const Format& format : formats())
    EXPECT_EQ(read_as({setting + format.command}, format.text).out, read_as(format, format.text).out) << format.command;
}

TEST(TypedSweeps, NeverJoinTwoNumbers) {
  const Words sweep = {"run", "--code", "none", "--channel", "awgn", "--bits", "1", "--sweep"};
  for (const char* values : {"ebn0=1 2", "ebn0=1,5;2,5"})
    expect_refusal(sweep + Words{values}, "commas separate values");
  expect_refusal(sweep + Words{"ebn0=0:0,5:2"}, "decimal points");
  EXPECT_EQ(counts_in(ask(sweep + Words{"EbN0 = [−1, 1 : LOG2 : 2]"})), counts_in(ask(sweep + Words{"ebn0=-1,1,2"})));
}

/// A matrix and a trace, with names and in a folder that have all that a spec gives a meaning to.
class OddPaths : public testing::Test {
 protected:
  OddPaths() {
    std::filesystem::create_directory(scratch_.path("Jo's \"codes\", é+x"));
    matrix_ = write("H+v2,final.alist", kMatrix);
    trace_ = write("log 1,a+b.txt", kMarks);
  }

  std::string write(const std::string& name, const std::string& text) const {
    return scratch_.write("Jo's \"codes\", é+x/" + name, text);
  }

  nlohmann::json typed_bare() const {
    return counts_in(ask({"run", "--code", "ldpc:file=" + matrix_ + ",iterations=9", "--channel", "trace:" + trace_}));
  }

  const Scratch scratch_;
  std::string matrix_, trace_;
};

TEST_F(OddPaths, WorkBareAndAsShown) {
  const auto bare = typed_bare();
  EXPECT_EQ(bare[0]["channel_bits"], 10);
  EXPECT_EQ(counts_in(ask({"run", "--code", bare[0]["code"], "--channel", bare[0]["channel"]})), bare);
}

TEST_F(OddPaths, WorkInSweepsAndExperimentFilesThatResume) {
  const std::string quoted = "'" + replace_all_copy(matrix_, "'", "''") + "'";
  const Words run = {"run", "--code", "ldpc:iterations=9", "--channel", "trace:" + trace_};
  EXPECT_EQ(counts_in(ask(run + Words{"--sweep", "ldpc.file=" + quoted})), typed_bare());

  const std::string file = write("e.toml",
                                 "code = 'ldpc:file=H+v2,final.alist,iterations=9'\nchannel = 'trace'\n"
                                 "save = 'é, a+b.json'\n[sweep]\ntrace.file = ['log 1,a+b.txt']\n");
  EXPECT_EQ(ask({"run", file, "--bits", "1"})["points"][0]["channel_bits"], 5);
  EXPECT_EQ(counts_in(ask({"run", file})), typed_bare());
}

TEST(AmbiguousPaths, AreRefusedWithTheFix) {
  const Words run = {"run", "--channel", "bsc:0.1", "--code"};
  expect_refusal(run + Words{"ldpc:file=H+v2"}, "quote");
  expect_refusal(run + Words{"ldpc:file=H,z=27.txt"}, "quote");
  expect_refusal(run + Words{"ldpc", "--sweep", "file=H,final.alist"}, "quote");
  expect_refusal(run + Words{"ldpc:file=~/H.alist"}, "write the folder in full");
  expect_refusal({"run", "--code", "none", "--channel", "trace:a+b"}, "quote");
}

}  // namespace
}  // namespace noisewire
