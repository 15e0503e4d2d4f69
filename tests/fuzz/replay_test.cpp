#include <gtest/gtest.h>

#include "common/random/generator.h"
#include "fuzz/targets.h"

namespace noisewire {
namespace {

std::string mutated(std::string bytes, Dice& dice) {
  const std::size_t at = dice.below(bytes.size());
  switch (dice.below(4)) {
    case 0:
      return bytes.replace(at, 1, 1, static_cast<char>(dice.below(256)));
    case 1:
      return bytes.insert(at, 1, static_cast<char>('0' + dice.below(10)));
    case 2:
      return bytes.erase(at, 1 + dice.below(4));
    default:
      return bytes.substr(0, at);
  }
}

TEST(Parsers, TakeTheirSeedsAndTakeOrRefuseEachChangeToThem) {
  Dice dice{Key(1)};
  for (const FuzzTarget& target : fuzz_targets()) {
    int refused = 0;
    for (const std::string& seed : target.seeds()) {
      EXPECT_TRUE(accepts(target, seed)) << target.name << ": " << seed;
      for (int change = 0; change < 60; ++change) {
        const std::string bytes = mutated(seed, dice);
        EXPECT_NO_THROW(refused += accepts(target, bytes) ? 0 : 1) << target.name << ": " << bytes;
      }
    }
    EXPECT_GT(refused, 0) << target.name;
  }
}

}  // namespace
}  // namespace noisewire
