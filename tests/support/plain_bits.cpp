#include "tests/support/plain_bits.h"

#include <algorithm>

#include "common/random/generator.h"

namespace noisewire {

PlainBits random_bits(std::size_t count, std::uint64_t seed, double share_of_ones) {
  Dice dice{Key(seed)};
  PlainBits bits(count);
  for (auto& bit : bits) bit = dice.uniform() < share_of_ones ? 1 : 0;
  return bits;
}

PlainBits bits_of(std::string_view digits) {
  PlainBits bits;
  for (const char digit : digits) bits.push_back(digit - '0');
  return bits;
}

PlainBits unpack(ConstBits bits) {
  PlainBits plain(bits.size);
  for (std::size_t at = 0; at < bits.size; ++at) plain[at] = bits[at] ? 1 : 0;
  return plain;
}

Bits pack(const PlainBits& plain, BitBuffer& buffer) {
  const Bits bits = buffer.take(plain.size());
  std::fill_n(bits.data, bytes_for(bits.size) + kSlackBytes, 0xFF);
  for (std::size_t at = 0; at < plain.size(); ++at)
    if (plain[at] == 0) bits.flip(at);
  return bits;
}

}  // namespace noisewire
