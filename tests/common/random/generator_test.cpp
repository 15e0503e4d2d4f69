#include "common/random/generator.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <set>

#include "tests/support/targets.h"

namespace noisewire {
namespace {

std::uint64_t xoshiro256_plus_plus(std::array<std::uint64_t, 4>& s) {
  const std::uint64_t result = std::rotl(s[0] + s[3], 23) + s[0];
  s = {s[0] ^ s[3] ^ s[1], s[1] ^ s[2] ^ s[0], s[2] ^ s[0] ^ (s[1] << 17), std::rotl(s[3] ^ s[1], 45)};
  return result;
}

std::uint64_t split_mix(std::uint64_t& counter) {
  counter += 0x9e3779b97f4a7c15;
  const auto fold = [](std::uint64_t word, int shift) { return word ^ (word >> shift); };
  return fold(fold(fold(counter, 30) * 0xbf58476d1ce4e5b9, 27) * 0x94d049bb133111eb, 31);
}

TEST(Key, BlocksArePhilox) {
  // Random123's known answer for a zero key and counter.
  const std::array<std::uint64_t, 4> expected = {0x16554d9eca36314c, 0xdb20fe9d672d0fdc, 0xd7e772cee186176b,
                                                 0x7e68b68aec7ba23b};
  EXPECT_EQ(Key(0).block(0), expected);
}

TEST(Key, EveryPathGivesAnotherStream) {
  std::set<std::uint64_t> firsts;
  for (const Key& key : {Key(1), Key(2), Key(1).child(0), Key(1).child(1), Key(2).child(0), Key(1).child("data"),
                         Key(1).child("noise"), Key(1).child(0).child(1), Key(1).child(1).child(0)})
    EXPECT_TRUE(firsts.insert(Dice(key).word()).second);
}

TEST(Generator, IsSixteenXoshiroStreamsOnEveryTarget) {
  on_every_target([] {
    const Key key(7);
    std::vector<std::array<std::uint64_t, 4>> streams(Generator::kStreams);
    auto counters = key.block(0);
    for (auto& stream : streams) std::ranges::transform(counters, stream.begin(), split_mix);
    Dice dice(key);
    for (std::size_t at = 0; at < 1000; ++at)
      ASSERT_EQ(dice.word(), xoshiro256_plus_plus(streams[at % streams.size()]));
  });
}

}  // namespace
}  // namespace noisewire
