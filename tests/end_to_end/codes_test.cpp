#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

TEST(Chains, TheDeepSpaceChainReachesItsTargetWithEveryBitCounted) {
  // About one frame in 100,000 fails here, with some 50 wrong bits; it would take six to miss the target.
  const auto point = ask({"run", "--code", "rs:n=255,k=223+interleave:depth=5+conv", "--channel", "awgn:ebn0=2.5",
                          "--bits", "3e7"})["points"][0];
  EXPECT_LT(point["bit_errors"].get<double>(), 1e-5 * point["info_bits"].get<double>());
  EXPECT_EQ(point["rate"], 5.0 * 1784 / 20600);
  EXPECT_EQ(point["channel_bits"], point["frames"].get<int>() / 5 * 20600);
}

TEST(Chains, BitsThatDoNotDivideAmongFramesCrossTheLink) {
  const auto point = ask({"run", "--code", "hamming+hamming", "--channel", "bsc:0", "--bits", "16000"})["points"][0];
  EXPECT_EQ(point["channel_bits"], 49000);
  EXPECT_EQ(point["bit_errors"], 0);
}

TEST(List, DescribesOneCode) {
  const auto sheet = ask({"list", "crc:k=1024+conv"});
  EXPECT_EQ(sheet["k"], 1024);
  EXPECT_EQ(sheet["block_frames"], 25);
  EXPECT_EQ(sheet["delay_bits"], 53560);
  EXPECT_EQ(sheet["conventions"][0]["label"], "outer polynomial");
  EXPECT_THAT(noisewire({"list", "hamming", "--channel", "awgn:3"}).out,
              testing::AllOf(testing::HasSubstr("decoder=bayes"), testing::HasSubstr("--export matrix")));
}

TEST(List, ExportsTables) {
  EXPECT_EQ(noisewire({"list", "hamming:7", "--export", "matrix"}).out,
            "7 3\n3 4\n2 2 3 2 1 1 1\n4 4 4\n1 3 0\n1 2 0\n1 2 3\n2 3 0\n1 0 0\n2 0 0\n3 0 0\n"
            "1 2 3 5\n2 3 4 6\n1 3 4 7\n");
  // LTE's 3i + 10i^2, modulo 40.
  EXPECT_THAT(noisewire({"list", "crc:8,k=32+turbo:40", "--export", "inner-permutation"}).out,
              testing::StartsWith("0\n13\n6\n19\n12\n"));
  EXPECT_EQ(std::ranges::count(noisewire({"list", "rs+interleave:kind=random", "--export", "shuffle"}).out, '\n'), 255);
  expect_refusal({"list", "hamming", "--export", "matirx"}, "matrix");
  expect_refusal({"list", "none", "--export", "matrix"}, "nothing to export");
  expect_refusal({"list", "--json"}, "needs a code");
}

}  // namespace
}  // namespace noisewire
