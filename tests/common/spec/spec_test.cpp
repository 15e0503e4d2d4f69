#include "common/spec/numbers.h"
#include "common/spec/params.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

std::string full(std::string_view text) {
  static const Described entry = {
      .name = "demo",
      .example = "demo:0.1",
      .params = {{.key = "p", .kind = Param::kReal, .min = 0, .max = 1},
                 {.key = "depth", .initial = "8", .min = 1, .max = 4096},
                 {.key = "decoder", .kind = Param::kChoice, .initial = "hard", .choices = {"hard", "bayes"}}}};
  const Params params(entry, parse_chain(text)[0]);
  params.real("p");
  return format_chain({params.full_spec()});
}

TEST(Spec, EverySpellingGivesOneFullForm) {
  for (const char* text :
       {"demo:0.07", " Demo : P = 7% ", "demo:7e-2,", "demo:7 %", "demo:7E-2", "demo:decoder=HARD,p='0.07'",
        "demo:p=+0.007e+1,depth=008", "demo:p=0.07,depth=8,decoder=hard"})
    EXPECT_EQ(full(text), "demo:p=0.07,depth=8,decoder=hard") << text;
}

TEST(Spec, PlusChainsOnlyBeforeAName) {
  const auto chain = parse_chain(R"(a:x=1e+3,file="b+c, d" + Inter leave:depth=2)");
  EXPECT_EQ(chain.size(), 2);
  EXPECT_EQ(format_chain(chain), R"(a:x="1e+3",file="b+c, d"+interleave:depth=2)");
}

TEST(Spec, APathEndsOnlyBeforeAKeyOrALink) {
  for (const char* path : {"my codes/H+v2,final.alist", "Jo's, é.txt", "a+b+c.txt", "C++/1,2.txt", "./a=b.txt"}) {
    for (const char* key : {"file=", ""}) {
      for (const auto& [rest, links] : {std::pair{"", 1}, {", n = 3", 1}, {"+b+c:1", 3}, {",n=3 + b", 2}}) {
        const auto chain = parse_chain(fmt::format("a:{}{}{}", key, path, rest));
        EXPECT_EQ(chain[0].settings.at(0).value, path) << rest;
        EXPECT_EQ(chain.size(), links) << path << rest;
      }
    }
  }
}

TEST(Spec, EveryValueReadsBackAsShown) {
  for (const char* value : {"a,n=3", "a+b", " a ", "\ta", "'a'", R"("a")", R"(a"b'c)", R"(''")", "é", "a:b"})
    EXPECT_EQ(parse_chain(format_chain({{"a", {{"file", value}}}}))[0].settings.at(0).value, value);
}

TEST(Spec, RefusalsNameTheCauseAndAValidChoice) {
  for (const auto& refusal : {std::pair{"demo:1.5", "'1.5'; it is a number from 0 to 1"},
                              {"demo:nan", "'nan'"},
                              {"demo:0.1,depth=1 2", "'1 2'"},
                              {"demo:p='0.1'2", "follows a quoted value"},
                              {"demo:0,01", "decimals take a point"},
                              {"demo", "needs a value for p, as in demo:0.1"},
                              {"demo:0.1,dept=3", "did you mean depth?"},
                              {"demo:0.1,q=3", "choose from p, depth, decoder"},
                              {"demo:0.1,depth=2.5", "whole number from 1 to 4096"},
                              {"demo:0.1,decoder=bayse", "did you mean bayes?"},
                              {"demo:0.1,p=0.2", "given twice"},
                              {"demo:p='0.1", "not closed"},
                              {"demo:0.1+", "lacks a name"}})
    EXPECT_THAT([&] { full(refusal.first); }, IsRefusedNaming(refusal.second));
}

TEST(Numbers, TakeTheMinusOfPrintedText) {
  EXPECT_EQ(parse_real("−1.5"), -1.5);
  for (const char* text : {"−", "−−1", "−-1", "%", " %"}) EXPECT_FALSE(parse_real(text)) << text;
}

TEST(Numbers, CountsAreWholeAndNeverWrap) {
  EXPECT_EQ(parse_count("2.5e9"), 2'500'000'000);
  EXPECT_EQ(parse_count("010"), 10);
  EXPECT_EQ(parse_count("18446744073709551615"), UINT64_MAX);
  for (const char* text : {"-1", "1.5", "1e30", "", "12x", "100%", "inf"}) EXPECT_FALSE(parse_count(text)) << text;
}

}  // namespace
}  // namespace noisewire
