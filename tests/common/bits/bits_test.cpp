#include <gtest/gtest.h>

#include <algorithm>

#include "common/bits/bit_ops.h"
#include "common/bits/frame_table.h"
#include "tests/support/plain_bits.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

/// Runs `check` on every target, at lengths on either side of a word and of a full vector.
void at_every_length(const std::function<void(std::size_t)>& check) {
  on_every_target([&] {
    for (const std::size_t size : {0, 1, 7, 63, 64, 65, 511, 512, 513, 5001}) {
      SCOPED_TRACE(size);
      check(size);
    }
  });
}

TEST(BitOps, CountAndCombineAsPlainLoopsDo) {
  at_every_length([](std::size_t size) {
    const PlainBits a = random_bits(size, 1), b = random_bits(size, 2);
    PlainBits different(size), common(size);
    std::ranges::transform(a, b, different.begin(), std::bit_xor());
    std::ranges::transform(a, b, common.begin(), std::bit_and());
    BitBuffer first, second;
    const Bits packed_a = pack(a, first), packed_b = pack(b, second);
    EXPECT_EQ(count_ones(packed_a), std::ranges::count(a, 1));
    EXPECT_EQ(count_common_ones(packed_a, packed_b), std::ranges::count(common, 1));
    EXPECT_EQ(xor_bits(packed_a, packed_b, packed_a), std::ranges::count(different, 1));
    EXPECT_EQ(unpack(packed_a), different);
    EXPECT_EQ(packed_a.data[bytes_for(size)], 0xFF) << "wrote past the end";
  });
}

TEST(BitOps, CountsEachRun) {
  at_every_length([](std::size_t size) {
    const PlainBits plain = random_bits(size, 3);
    BitBuffer buffer;
    for (const std::size_t run : {1, 11, 64, 700}) {
      std::vector<std::uint32_t> counts(divide_up(size, run)), expected(counts.size());
      for (std::size_t at = 0; at < size; ++at) expected[at / run] += plain[at];
      count_ones_in_runs(pack(plain, buffer), run, counts);
      EXPECT_EQ(counts, expected);
    }
  });
}

TEST(BitOps, CopiesBetweenAnyOffsets) {
  at_every_length([](std::size_t size) {
    for (std::size_t offsets = 0; offsets < 81; ++offsets) {
      const std::size_t from_first = offsets / 9, to_first = offsets % 9;
      const PlainBits source = random_bits(from_first + size, 4);
      PlainBits expected = random_bits(to_first + size, 5);
      BitBuffer from, to;
      const Bits target = pack(expected, to);
      copy_bits(pack(source, from), from_first, size, target, to_first);
      std::copy_n(source.data() + from_first, size, expected.data() + to_first);
      ASSERT_EQ(unpack(target), expected) << from_first << " to " << to_first;
    }
  });
}

TEST(BitOps, PackAndUnpack) {
  at_every_length([](std::size_t size) {
    const PlainBits plain = random_bits(size, 7);
    PlainBits again(size);
    BitBuffer buffer;
    pack_bits(plain, buffer.take(size));
    unpack_bits(buffer.take(size), again);
    EXPECT_EQ(unpack(buffer.take(size)), plain);
    EXPECT_EQ(again, plain);
  });
}

TEST(BitOps, BytesGoMostSignificantBitFirst) {
  on_every_target([] {
    std::vector<std::uint8_t> bytes(200, 0b1101'0000);
    reverse_each_byte(bytes);
    EXPECT_EQ(unpack({&bytes.front(), 8}), bits_of("11010000"));
    EXPECT_EQ(unpack({&bytes.back(), 8}), bits_of("11010000"));
  });
}

TEST(FrameTable, AppliesItsFunctionToEveryFrame) {
  for (const auto& sizes : {std::pair{1, 3}, {3, 1}, {4, 7}, {7, 4}, {1, 25}, {11, 15}, {16, 11}, {2, 56}}) {
    const std::size_t in_bits = sizes.first, out_bits = sizes.second;
    const auto function = [&](std::uint64_t frame) { return ((frame + 1) * 0x9E3779B97F4A7C15) >> (64 - out_bits); };
    const FrameTable table(in_bits, out_bits, function);
    at_every_length([&](std::size_t frames) {
      BitBuffer input, output;
      const Bits in = pack(random_bits(frames * in_bits, 6), input), out = output.take(frames * out_bits);
      table.apply(in, out);
      for (std::size_t frame = 0; frame < frames; ++frame)
        ASSERT_EQ(out.from(frame * out_bits) & low_bits(out_bits),
                  function(in.from(frame * in_bits) & low_bits(in_bits)));
    });
  }
}

}  // namespace
}  // namespace noisewire
