#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "common/codes/turbo/lte_polynomials.h"
#include "common/codes/turbo/permutation.h"
#include "tests/common/codes/plain_coding.h"
#include "tests/support/refusal.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

/// The (13,15) encoder of 3GPP TS 36.212, section 5.1.3.2.
struct PlainConstituent {
  int d1 = 0, d2 = 0, d3 = 0;

  int parity_for(int input) {
    const int d0 = input ^ d2 ^ d3, parity = d0 ^ d1 ^ d3;
    d3 = std::exchange(d2, std::exchange(d1, d0));
    return parity;
  }
  void terminate(PlainBits& coded) {
    for (int step = 0; step < 3; ++step) {
      coded.push_back(d2 ^ d3);
      coded.push_back(parity_for(d2 ^ d3));
    }
  }
};

PlainBits encode_bit_by_bit(const PlainBits& info, std::size_t k, bool punctured) {
  const std::vector<std::uint32_t> order = turbo::permutation(k);
  PlainBits coded;
  for (std::size_t start = 0; start < info.size(); start += k) {
    PlainConstituent first, second;
    for (std::size_t at = 0; at < k; ++at) {
      const std::array parities = {first.parity_for(info[start + at]), second.parity_for(info[start + order[at]])};
      coded.push_back(info[start + at]);
      if (!punctured || at % 2 == 0) coded.push_back(parities[0]);
      if (!punctured || at % 2 == 1) coded.push_back(parities[1]);
    }
    first.terminate(coded);
    second.terminate(coded);
  }
  return coded;
}

bool is_permutation(const std::vector<std::uint32_t>& order) {
  std::vector<bool> seen(order.size());
  for (const std::uint32_t source : order) seen.at(source) = true;
  return std::ranges::count(seen, false) == 0;
}

/// The least sum of two steps' distances before and after, looking no further than `limit`.
int spread_of(const std::vector<std::uint32_t>& order, int limit) {
  for (std::size_t step = 0; step < order.size(); ++step) {
    for (int gap = 1; gap < limit && step + gap < order.size(); ++gap)
      limit = std::min(limit, gap + std::abs(static_cast<int>(order[step] - order[step + gap])));
  }
  return limit;
}

TEST(TurboPermutation, IsTheStandardsAtItsSizes) {
  for (const auto [k, f1, f2] : {std::array<std::uint64_t, 3>{40, 3, 10}, {168, 101, 84}, {6144, 263, 480}}) {
    const std::vector<std::uint32_t> order = turbo::permutation(k);
    for (std::uint64_t at = 0; at < k; ++at) ASSERT_EQ(order.at(at), (f1 * at + f2 * at * at) % k) << k;
  }
}

TEST(TurboPermutation, NeedsNoPaddingAtTheStandardsSizes) {
  for (const turbo::Polynomial& lte : turbo::kLtePolynomials) {
    EXPECT_TRUE(is_permutation(turbo::permutation(lte.k))) << lte.k;
    EXPECT_EQ(turbo::Windows(lte.k).padding, 0) << lte.k;
  }
}

TEST(TurboPermutation, IsSpreadAtOtherSizes) {
  for (const std::size_t k : {41, 100, 191, 193, 385, 1000, 1723, 3073, 6000, 6145, 65536}) {
    const std::vector<std::uint32_t> order = turbo::permutation(k);
    ASSERT_EQ(order.size(), k);
    EXPECT_TRUE(is_permutation(order)) << k;
    const int wanted = std::sqrt(k) / 3 + 1;  // A permutation drawn with no care has a spread of 2 or 3.
    EXPECT_EQ(spread_of(order, wanted), wanted) << k;
  }
}

void expect_reference_codewords(std::size_t k, std::size_t frames) {
  const PlainBits info = random_bits(frames * k, k);
  for (const bool punctured : {false, true}) {
    const auto code = make_code(fmt::format("turbo:k={},rate=1/{}", k, punctured ? 2 : 3), nullptr);
    EXPECT_TRUE(encode_plain(*code, info) == encode_bit_by_bit(info, k, punctured)) << code.spec;
  }
}

TEST(TurboEncoder, MatchesTheReferenceOnEveryTarget) {
  on_every_target([] {
    for (const std::size_t k : {40, 41, 193, 400, 1000, 1024, 1723, 3073, 6080, 6145})
      expect_reference_codewords(k, 2 + 2000 / k);
  });
}

TEST(TurboEncoder, MatchesTheReferenceAtManySizes) {
  for (const turbo::Polynomial& lte : turbo::kLtePolynomials) expect_reference_codewords(lte.k, 1);
  for (std::size_t k = 42; k < 4000; k += 37) expect_reference_codewords(k, 1);
  expect_reference_codewords(turbo::kMaxInfoBits - 1, 1);
}

TEST(Turbo, RefusesSizesOutOfRange) {
  EXPECT_THAT([] { make_code("turbo:k=39", nullptr); }, IsRefusedNaming("40"));
  EXPECT_THAT([] { make_code("turbo:k=1048577", nullptr); }, IsRefusedNaming("1048576"));
}

}  // namespace
}  // namespace noisewire
