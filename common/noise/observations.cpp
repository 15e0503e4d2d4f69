#include "common/noise/observations.h"

namespace noisewire {
namespace {

/// The size of the bits or samples, and also that of their mask or fades.
std::size_t plane_bytes(Observations::Kind kind, std::size_t uses) {
  return kind == Observations::kBits || kind == Observations::kErasableBits ? bytes_for(uses) : uses;
}

}  // namespace

Observations::Observations(Kind of_kind, std::uint8_t* bytes, std::size_t count)
    : kind(of_kind), data(bytes), side(bytes + plane_bytes(of_kind, count)), uses(count) {}

std::size_t Observations::bytes_needed(Kind kind, std::size_t uses) {
  return plane_bytes(kind, uses) * (kind == kErasableBits || kind == kFadedSamples ? 2 : 1);
}

Observations Observations::slice(std::size_t first, std::size_t count) const {
  assert(first % 8 == 0 && first + count <= uses);
  Observations part = *this;
  part.data += plane_bytes(kind, first);
  part.side += plane_bytes(kind, first);
  part.uses = count;
  return part;
}

}  // namespace noisewire
