#pragma once

#include <algorithm>

#include "common/noise/catalogue.h"
#include "tests/support/plain_bits.h"

namespace noisewire {

/// One call to `transmit`, with the buffers that it needs.
class Transmission {
 public:
  Transmission(const ChannelModel& channel, NoiseSource& noise, const Key& key, std::uint64_t first_use,
               const PlainBits& bits)
      : sent(pack(bits, sent_buffer_)),
        seen{channel.output(), seen_buffer_.take(Observations::bytes_needed(channel.output(), bits.size())).data(),
             bits.size()},
        raw_errors(noise.transmit(key, first_use, sent, seen)) {}
  Transmission(const ChannelModel& channel, const PlainBits& bits, std::uint64_t seed = 1)
      : Transmission(channel, *channel.make_noise(), Key(seed), 0, bits) {}

  /// One byte per use, whatever the kind of observation.
  std::vector<std::uint8_t> values() const {
    return seen.kind == Observations::kBits ? unpack(seen.bits()) : std::vector(seen.data, seen.data + seen.uses);
  }

 private:
  BitBuffer sent_buffer_;
  Buffer<std::uint8_t> seen_buffer_;

 public:
  const ConstBits sent;
  const Observations seen;
  const std::uint64_t raw_errors;
};

}  // namespace noisewire
