#include "common/noise/observations.h"

namespace noisewire {

std::size_t Observations::bytes_needed(Kind kind, std::size_t uses) { return kind == kBits ? bytes_for(uses) : uses; }

Observations Observations::slice(std::size_t first, std::size_t count) const {
  assert(first % 8 == 0 && first + count <= uses);
  return {kind, data + bytes_needed(kind, first), count};
}

}  // namespace noisewire
