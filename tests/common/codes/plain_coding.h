#pragma once

#include "common/codes/catalogue.h"
#include "tests/support/plain_bits.h"

// Runs codes on plain vectors, with rubbish in the slack and in the outputs.

namespace noisewire {

using PlainLlrs = std::vector<std::int16_t>;

struct Answers {
  PlainBits info, flags;
  PlainLlrs extrinsic;  ///< From a stepped decoder alone.

  bool operator==(const Answers&) const = default;
};

PlainBits encode_plain(const Code& code, const PlainBits& info);
/// A hard decoder gets the signs.
Answers decode_plain(const Code& code, const PlainLlrs& llrs, double unit = 0.1);
/// Steps until the decoder stops.
Answers step_plain(const Code& code, const PlainLlrs& llrs, double unit = 0.1);

struct Heard {
  PlainLlrs llrs;
  double unit = 0;
};
/// What a receiver believes once `coded` has crossed the channel.
Heard send_plain(const ChannelModel& channel, const PlainBits& coded, std::uint64_t seed);

/// LLRs of the typical magnitude.
PlainLlrs llrs_of(const PlainBits& bits);
/// All words of this length, end to end.
PlainBits every_word(std::size_t length);
double share_of_ones(const PlainBits& bits);
PlainBits added(PlainBits a, const PlainBits& b);

/// The chance of exactly these hits on a frame whose symbols are `spacing` symbols apart.
double chance_of(const ErrorChain& chain, const PlainBits& hits, std::size_t symbol_bits, std::size_t spacing);

template <typename T>
std::vector<T> part(const std::vector<T>& all, std::size_t index, std::size_t size) {
  return {all.begin() + index * size, all.begin() + (index + 1) * size};
}

}  // namespace noisewire
