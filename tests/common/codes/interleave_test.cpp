#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "common/codes/reordering.h"
#include "tests/common/codes/plain_coding.h"
#include "tests/support/refusal.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

/// Checks that each run is reordered as `sources` says, as bits and as LLRs.
void expect_reorders(const Reordering& order, const std::vector<std::size_t>& sources, std::size_t runs) {
  const std::size_t length = sources.size(), size = runs * length;
  const PlainBits bits = random_bits(size, length);
  Buffer<std::int16_t> values_in, values_out;
  const auto values = values_in.take(size), moved = values_out.take(size);
  std::iota(values.begin(), values.end(), 0);
  PlainBits expected_bits(size);
  PlainLlrs expected_values(size);
  for (std::size_t at = 0; at < size; ++at) {
    expected_bits[at] = bits[at - at % length + sources[at % length]];
    expected_values[at] = values[at - at % length + sources[at % length]];
  }
  BitBuffer bits_in;
  const ConstBits in = pack(bits, bits_in);
  on_every_target([&] {
    BitBuffer bits_out;
    Slicer slicer;
    order.apply(in, bits_out.take(size), slicer);
    EXPECT_EQ(unpack(bits_out.take(size)), expected_bits);
    std::ranges::fill(moved, 0);
    order.apply(values, moved);
    EXPECT_TRUE(std::ranges::equal(moved, expected_values));
  });
}

TEST(Reordering, ReadsMatricesOfAnyShapeByColumns) {
  const std::vector<std::array<std::size_t, 3>> shapes = {
      {1, 7, 5},  {2, 2, 999},  {2, 7, 10'001}, {5, 7, 301},  {3, 127, 131}, {64, 7, 70},   {4095, 3, 9},
      {9, 11, 1}, {56, 300, 3}, {57, 301, 3},   {64, 128, 2}, {257, 259, 2}, {2, 33'001, 2}};
  for (const auto& [depth, n, runs] : shapes) {
    SCOPED_TRACE(fmt::format("{} by {}", depth, n));
    std::vector<std::size_t> forward(depth * n), back(depth * n);
    for (std::size_t frame = 0; frame < depth; ++frame) {
      for (std::size_t bit = 0; bit < n; ++bit) {
        forward[bit * depth + frame] = frame * n + bit;
        back[frame * n + bit] = bit * depth + frame;
      }
    }
    expect_reorders(Reordering::by_columns(depth, n, Reordering::kForward), forward, runs);
    expect_reorders(Reordering::by_columns(depth, n, Reordering::kBack), back, runs);
  }
}

TEST(Reordering, KeepsTheBitsOfASymbolTogether) {
  for (const std::size_t symbol_bits : {3, 8, 16}) {
    for (const Reordering& order : {Reordering::by_columns(5, 7, Reordering::kForward, symbol_bits),
                                    Reordering::shuffled(35, Reordering::kBack, symbol_bits)}) {
      std::vector<std::size_t> sources(35 * symbol_bits);
      for (std::size_t at = 0; at < sources.size(); ++at)
        sources[at] = order.sources()[at / symbol_bits] * symbol_bits + at % symbol_bits;
      expect_reorders(order, sources, 11);
    }
  }
}

TEST(Reordering, ShufflesEveryRunAlikeAndScattersNeighbours) {
  for (const auto& [length, runs] : {std::pair<std::size_t, std::size_t>{100, 77}, {1001, 70}, {3084, 1}}) {
    const Reordering forward = Reordering::shuffled(length, Reordering::kForward);
    PlainLlrs places(length), moved(length);
    std::iota(places.begin(), places.end(), 0);
    forward.apply(places, moved);
    const std::vector<std::size_t> sources(moved.begin(), moved.end());
    std::vector<std::size_t> back(length);
    std::size_t still_adjacent = 0;
    for (std::size_t at = 0; at < length; ++at) {
      back[sources[at]] = at;
      still_adjacent += at > 0 && std::abs(moved[at] - moved[at - 1]) == 1 ? 1 : 0;
    }
    EXPECT_LT(still_adjacent, 13);  // Poisson with mean 2, which reaches 13 twice in ten million.
    expect_reorders(forward, sources, runs);
    expect_reorders(Reordering::shuffled(length, Reordering::kBack), back, runs);
  }
}

TEST(Interleave, SpreadsABurstOverFrames) {
  const auto code = make_code("hamming:7+interleave:20", nullptr);
  EXPECT_EQ(code->shape(), (Shape{.k = 4, .n = 7, .block_frames = 20}));
  const PlainBits info = random_bits(80, 1);
  PlainBits burst(140);
  std::fill_n(burst.begin() + 33, 20, 1);
  EXPECT_EQ(decode_plain(*code, llrs_of(added(encode_plain(*code, info), burst))).info, info);
}

TEST(Interleave, ReturnsExtrinsicLlrsInTheOrderSent) {
  const auto code = make_code("repetition:2,decoder=bayes+interleave:3", nullptr);
  EXPECT_EQ(step_plain(*code, {1, 2, 3, 4, -5, 6}), (Answers{{0, 1, 0}, {0, 0, 0}, {4, -5, 6, 1, 2, 3}}));
}

TEST(Interleave, CompletesOrRefusesItsSpec) {
  EXPECT_EQ(make_code("none+interleave", nullptr).spec, "none+interleave:depth=64");
  EXPECT_EQ(make_code("parity+interleave:kind=random", nullptr).spec, "parity:k=7+interleave:kind=random");
  EXPECT_EQ(make_code("none+interleave:4+interleave:6", nullptr)->shape().block_frames, 12);
  EXPECT_THAT([] { make_code("interleave:4", nullptr); }, IsRefusedNaming("follows a code"));
  EXPECT_THAT([] { make_code("none+interleave:4,kind=random", nullptr); }, IsRefusedNaming("leave out depth"));
  EXPECT_THAT([] { make_code("hamming:65535+interleave:1e6", nullptr); }, IsRefusedNaming("the most is"));
}

}  // namespace
}  // namespace noisewire
