#pragma once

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

  /// The bits or samples, one byte per use. An erased bit has 2 added.
  std::vector<std::uint8_t> values() const {
    std::vector<std::uint8_t> all =
        seen.has_samples() ? std::vector(seen.data, seen.data + seen.uses) : unpack(seen.bits());
    if (seen.kind == Observations::kErasableBits)
      for (std::size_t at = 0; at < all.size(); ++at) all[at] += seen.erased()[at] ? 2 : 0;
    return all;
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
