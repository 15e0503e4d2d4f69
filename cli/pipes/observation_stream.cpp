#include "cli/pipes/observation_stream.h"

#include "common/bits/bit_ops.h"

namespace noisewire {

std::span<std::uint8_t> to_stream(Observations seen, Buffer<std::uint8_t>& space) {
  const std::span planes(seen.data, Observations::bytes_needed(seen.kind, seen.uses));
  if (!seen.has_samples()) reverse_each_byte(planes);
  if (!seen.has_side()) return planes;
  const auto stream = space.take(planes.size());
  for (std::size_t at = 0; at < stream.size() / 2; ++at) {
    stream[2 * at] = seen.data[at];
    stream[2 * at + 1] = seen.side[at];
  }
  return stream;
}

Observations from_stream(Observations::Kind kind, std::span<std::uint8_t> bytes, Buffer<std::uint8_t>& space) {
  const std::size_t uses = bytes.size() / Observations::bytes_needed(kind, 8) * 8;
  const Observations in_place(kind, bytes.data(), uses);
  if (!in_place.has_samples()) reverse_each_byte(bytes);
  if (!in_place.has_side()) return in_place;
  const auto planes = space.take(Observations::bytes_needed(kind, uses));
  const Observations seen(kind, planes.data(), uses);
  for (std::size_t at = 0; at < planes.size() / 2; ++at) {
    seen.data[at] = bytes[2 * at];
    seen.side[at] = bytes[2 * at + 1];
  }
  return seen;
}

}  // namespace noisewire
