#include "cli/pipes/observation_stream.h"

#include "common/bits/bit_ops.h"

namespace noisewire {
namespace {

// These two take plain pointers: a byte stored might change a pointer in a struct, so the loops would not vectorise.

void alternate(const std::uint8_t* even, const std::uint8_t* odd, std::span<std::uint8_t> both) {
  for (std::size_t at = 0; at < both.size() / 2; ++at) {
    both[2 * at] = even[at];
    both[2 * at + 1] = odd[at];
  }
}

void separate(std::span<const std::uint8_t> both, std::uint8_t* even, std::uint8_t* odd) {
  for (std::size_t at = 0; at < both.size() / 2; ++at) {
    even[at] = both[2 * at];
    odd[at] = both[2 * at + 1];
  }
}

}  // namespace

std::span<std::uint8_t> to_stream(Observations seen, Buffer<std::uint8_t>& space) {
  const std::span planes(seen.data, Observations::bytes_needed(seen.kind, seen.uses));
  if (!seen.has_samples()) reverse_each_byte(planes);
  if (!seen.has_side()) return planes;
  const auto stream = space.take(planes.size());
  alternate(seen.data, seen.side, stream);
  return stream;
}

Observations from_stream(Observations::Kind kind, std::span<std::uint8_t> bytes, Buffer<std::uint8_t>& space) {
  const std::size_t uses = bytes.size() / Observations::bytes_needed(kind, 8) * 8;
  const Observations in_place(kind, bytes.data(), uses);
  if (!in_place.has_samples()) reverse_each_byte(bytes);
  if (!in_place.has_side()) return in_place;
  const auto planes = space.take(Observations::bytes_needed(kind, uses));
  const Observations seen(kind, planes.data(), uses);
  separate(bytes.first(planes.size()), seen.data, seen.side);
  return seen;
}

}  // namespace noisewire
