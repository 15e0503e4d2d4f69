#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "common/source/contexts.h"
#include "common/source/count_table.h"
#include "common/source/typical_set.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

using List = std::vector<std::uint64_t>;
using testing::ElementsAre;

TEST(Estimators, MatchPublishedValues) {
  const List counts = {4, 2, 3, 0, 2, 4, 0, 0, 2, 1, 1};  // The example of R's `entropy`, in nats.
  EXPECT_NEAR(entropy_of(counts) * std::numbers::ln2, 1.968382408728, 1e-11);
  EXPECT_NEAR(miller_madow_entropy(counts) * std::numbers::ln2, 2.152592935044, 1e-11);
  EXPECT_NEAR(chao_shen_entropy(counts) * std::numbers::ln2, 2.201137101279, 1e-11);
  EXPECT_DOUBLE_EQ(unseen_mass(List{1, 2, 3, 0, 1}), 2.0 / 7);
  for (const auto& [order, hill] :
       {std::pair{0.0, 5.0}, {0.5, 4.68423304}, {1, 4.4359878}, {2, 4.09090909}, {HUGE_VAL, 3}})
    EXPECT_NEAR(std::exp2(renyi_entropy(List{1, 2, 3, 4, 5}, order)), hill, 1e-8) << order;
}

TEST(Estimators, AreZeroWithoutChoiceAndFiniteOnSingletons) {
  for (const List& counts : {List{}, List{0, 0}, List{1}, List{0, 7}}) {
    EXPECT_EQ(miller_madow_entropy(counts), 0);
    EXPECT_EQ(chao_shen_entropy(counts), 0);
    EXPECT_EQ(renyi_entropy(counts, 2), 0);
  }
  // Coverage 1/2, so each symbol has chance 1/4 and is seen with chance 7/16.
  EXPECT_NEAR(chao_shen_entropy(List{1, 1}), 16.0 / 7, 1e-12);
}

TEST(Contexts, ReachAcrossCallsOnlyWhereBytesFollowOn) {
  const std::vector<std::uint8_t> period = {0, 0, 1, 1};
  ContextCounts one(1), two(2), apart(1);
  for (int turn = 0; turn < 1000; ++turn) {
    one.add(period, turn > 0);
    two.add(period, turn > 0);
    apart.add(period, false);
  }
  EXPECT_NEAR(one.entropy().bits, 1, 1e-6);
  EXPECT_EQ(two.entropy().bits, 0);
  EXPECT_NEAR(apart.entropy().bits, 2.0 / 3, 1e-12);  // A 0 is followed by either, and a 1 by a 1.
}

TEST(TypicalSet, NarrowsAsTheCentralLimitTheoremSays) {
  const List counts = {50, 25, 13, 7, 5};
  const BlockSpread longest = spread_of_draws(counts).back();
  const double sigma = information_spread(counts) / std::sqrt(longest.n);
  // The 5% quantile of 512 Gaussian values has a standard error of 0.093 sigma.
  EXPECT_NEAR(longest.low, entropy_of(counts) - 1.645 * sigma, 5 * 0.093 * sigma);
  EXPECT_NEAR(longest.high, entropy_of(counts) + 1.645 * sigma, 5 * 0.093 * sigma);
}

TEST(CountTable, ReadsWhatPeopleSave) {
  for (const char* text :
       {"4 0 12", "4,0,12\n", "4, 0,\n12", "4;0;12;", "[4, 0, 12]", "\uFEFF4\r\n0\r\n\r\n12\r\n", "4\r0\r12",
        "# seen in 2024\n4\t0\t12", "Birds\ncount\n4.0\n0\n1.2e1", "a,b,c\n4,0,12", "   4 a\n   0 b\n  12 c",
        "Survey 2024\nvalue,count\n1,4\n2,0\n3,12\nTotal,16", "\"fox, red\",\"4\"\n#,0\nGroup 3,12"})
    EXPECT_THAT(parse_count_table(text).counts, ElementsAre(4, 0, 12)) << text;
  EXPECT_THAT(parse_count_table("120,340,560").counts, ElementsAre(120, 340, 560));
  EXPECT_THAT(parse_count_table("red fox;4\nowl;1").labels, ElementsAre("red fox", "owl"));
  EXPECT_THAT(parse_count_table("bird,count,share\nowl,3,0.75\nwren,1,0.25").labels, ElementsAre("owl", "wren"));
}

TEST(CountTable, RefusesWhatItWouldHaveToGuess) {
  for (const auto& [text, cause] : {std::pair{"", "no counts"},
                                    {"4\n-1", "line 2: '-1'"},
                                    {"4 0.5", "'0.5'"},
                                    {"1,234\n567", "'1,234'"},
                                    {"a;1.000\nb;2", "'1.000'"},
                                    {"Survey 2024\n4\n5", "'Survey'"},
                                    {"4\nNA\n5", "'NA'"},
                                    {"bird,count\nowl,n/a\nwren,5", "line 2: 'n/a'"},
                                    {"x,y\n1,4\n2,5", "which column"},
                                    {"1;4\n2;0\n3;12", "which column"},
                                    {"1 200\n567", "line 1: '1 200' may be one count or several"},
                                    {"Survey 2024\nfox,4\nowl,2", "line 1 may be a title"},
                                    {"fox,n/a\nowl,2\nwren,5", "line 1: 'n/a'"},
                                    {"4\n#REF!\n5", "line 2: '#REF!'"},
                                    {"a,1,4\nb,2,5", "several numbers"},
                                    {"1e19 1e19", "add up"}})
    EXPECT_THAT([input = text] { parse_count_table(input); }, IsRefusedNaming(cause)) << text;
}

}  // namespace
}  // namespace noisewire
