#include "cli/pipes/llr_channel.h"

#include <algorithm>
#include <cmath>

#include "common/noise/kernels.h"

namespace noisewire {

std::int8_t LlrChannel::sample_for(double llr) {
  return static_cast<std::int8_t>(
      llr == 0 ? 0 : std::copysign(std::clamp(std::round(std::abs(llr) / kStep), 1.0, 127.0), llr));
}

ConstBits LlrChannel::decide(Observations seen, Bits scratch) const {
  pack_signs(seen.samples(), scratch);
  return scratch;
}

Llrs LlrChannel::weigh(Observations seen, std::span<std::int16_t> scratch) const {
  // Doubled, to be near the size that decoders expect.
  std::ranges::transform(seen.samples(), scratch.begin(), [](std::int8_t sample) { return 2 * sample; });
  return {scratch, kStep / 2};
}

}  // namespace noisewire
