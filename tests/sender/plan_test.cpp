#include "sender/plan.h"

#include "sender/progress.h"
#include "sender/sweep_values.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

using testing::ElementsAre;

std::vector<std::string> names_in(const Plan& plan) {
  std::vector<std::string> names;
  names.reserve(plan.points.size());
  for (const PlannedPoint& point : plan.points) names.push_back(point.spec.code + " " + point.spec.channel);
  return names;
}

TEST(SweepValues, AreTheNumbersThatOneWouldType) {
  EXPECT_THAT(expand_values("-0.3:0.1:0.3", false), ElementsAre("-0.3", "-0.2", "-0.1", "0", "0.1", "0.2", "0.3"));
  EXPECT_THAT(expand_values("1:0.5:0, 7", false), ElementsAre("1", "0.5", "0", "7"));
  EXPECT_THAT(expand_values("1e-3:log3:10%", false), ElementsAre("0.001", "0.01", "0.1"));
  EXPECT_THAT(expand_values("40:log3:1000", true), ElementsAre("40", "200", "1000"));
}

TEST(Plan, GoesFromNoisyToClean) {
  EXPECT_THAT(names_in(make_plan({"none"}, {"bsc:0.3"}, {"P=0.01,0.1,1%"})),
              ElementsAre("none bsc:p=0.1", "none bsc:p=0.01"));
  EXPECT_THAT(names_in(make_plan({"none"}, {"awgn"}, {"ebn0=2,1"})),
              ElementsAre("none awgn:ebn0=1", "none awgn:ebn0=2"));
}

TEST(Plan, SweepsOnlyWhatHasTheKey) {
  const Plan plan = make_plan({"none", "repetition"}, {"bsc:0.1"}, {"decoder=hard,bayes", "n=3,5"});
  EXPECT_THAT(
      names_in(plan),
      ElementsAre("none bsc:p=0.1", "repetition:n=3,decoder=hard bsc:p=0.1", "repetition:n=5,decoder=hard bsc:p=0.1",
                  "repetition:n=3,decoder=bayes bsc:p=0.1", "repetition:n=5,decoder=bayes bsc:p=0.1"));
  ASSERT_EQ(plan.curves.size(), 2);
  EXPECT_EQ(plan.curves[1].code, "repetition:decoder=bayes");
}

TEST(Plan, NamesACurveByWhatItsPointsShare) {
  const Plan plan = make_plan({"polar:n=64", "polar:n=64,design=3"}, {"awgn"}, {"ebn0=1,2"});
  EXPECT_EQ(plan.points[1].spec.code, "polar:n=64,k=32,list=1,crc=0,design=awgn:2");
  EXPECT_EQ(plan.curves.at(0).code, "polar:n=64,k=32,list=1,crc=0");
  EXPECT_EQ(plan.curves.at(1).code, "polar:n=64,k=32,list=1,crc=0,design=awgn:3");
}

TEST(Plan, RefusesWhatIsUnclearOrTooLarge) {
  const auto sweeping = [](const char* sweep) {
    return [sweep] { make_plan({"hamming"}, {"bsc:0.1", "gilbert:p=0.1,r=0.1,good=0,bad=0.5"}, {sweep}); };
  };
  EXPECT_THAT(sweeping("p=0.1,0.2"), IsRefusedNaming("bsc.p= or gilbert.p="));
  EXPECT_THAT(sweeping("goood=0.1"), IsRefusedNaming("did you mean good?"));
  EXPECT_THAT(sweeping("bsc.p=0,01"), IsRefusedNaming("decimal"));
  EXPECT_THAT(sweeping("bsc.p=0:0:1"), IsRefusedNaming("not a range"));
  EXPECT_THAT(sweeping("bsc.p=0:1e-12:1"), IsRefusedNaming("the most is 10000"));
  EXPECT_THAT(sweeping("bsc.p=0.5,2"), IsRefusedNaming("'2'"));
  EXPECT_THAT(sweeping("r"), IsRefusedNaming("KEY=VALUES"));
  EXPECT_THAT([] { make_plan({"none"}, {"bsc"}, {"p=0.1", "bsc.p=0.2"}); }, IsRefusedNaming("swept twice"));
  EXPECT_NO_THROW(sweeping("gilbert.p=0.1,0.2")());
}

TEST(Progress, ShowsThePointItsEstimateAndTheTimeLeft) {
  const Measurement so_far{.spec = {.code = "none", .channel = "bsc:p=0.1"},
                           .tally = {.bits = {.trials = 1000, .errors = 50}, .frames = {.trials = 1000, .errors = 50}},
                           .checkpoint = {.seconds = 10}};
  EXPECT_EQ(progress_line({.bits = 1'000'000, .errors = 200}, 1, 5, so_far, 100),
            "[####------------]  25%  30 s left  BER 0.0500  2/5  bsc:p=0.1  none");
}

}  // namespace
}  // namespace noisewire
