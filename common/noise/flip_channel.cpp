#include "common/noise/flip_channel.h"

#include <cmath>
#include <functional>

#include "common/noise/capacity.h"
#include "common/noise/kernels.h"

namespace noisewire {

ConstBits FlipChannel::decide(Observations seen, Bits scratch) const {
  if (!inverts()) return seen.bits();
  std::ranges::transform(seen.bits().bytes(), scratch.data, std::bit_not());
  return {scratch.data, seen.uses};
}

Llrs FlipChannel::weigh(Observations seen, std::span<std::int16_t> scratch) const {
  const double llr = llr_of_keeping();
  const int size = llr == 0 ? 0 : Llrs::kTypical, for_zero = inverts() ? -size : size;
  weigh_bits(seen.bits(), for_zero, -for_zero, scratch.data());
  return {scratch.first(seen.uses), std::abs(llr) / Llrs::kTypical};
}

double FlipChannel::interleaved_capacity() const { return 1 - binary_entropy(raw_error_rate()); }

ErrorChain FlipChannel::error_chain() const {
  const ErrorChain& raw = flips();
  return inverts() ? ErrorChain{raw.to_bad, raw.to_good, 1 - raw.good, 1 - raw.bad} : raw;
}

double FlipChannel::llr_of_keeping() const {
  const double flip = raw_error_rate();
  return std::clamp(std::log((1 - flip) / flip), -Llrs::kCertain, Llrs::kCertain);
}

}  // namespace noisewire
