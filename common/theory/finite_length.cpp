#include "common/theory/finite_length.h"

#include <algorithm>
#include <cmath>

#include "common/math/distributions.h"
#include "common/noise/capacity.h"
#include "common/support/errors.h"
#include "common/theory/counting_bounds.h"
#include "common/theory/dispersion.h"

namespace noisewire {
namespace {

void check_target(std::uint64_t length, double fer) {
  if (length < 1 || length > kMaxBoundLength)
    throw BadInput("the length cannot be {}; it is from 1 to {}", length, kMaxBoundLength);
  if (std::isnan(fer) || fer < kMinBoundFer || fer >= 1)
    throw BadInput("the frame error rate cannot be {}; it is from {} to below 1", fer, kMinBoundFer);
}

double two_term_bits(double capacity, double dispersion, double n, double fer) {
  return n * capacity - std::sqrt(n * dispersion) * gaussian_tail_inverse(fer);
}

double three_term_bits(double capacity, double dispersion, double n, double fer) {
  return two_term_bits(capacity, dispersion, n, fer) + std::log2(n) / 2;
}

FiniteLength beside_bounds(double normal_bits, const CountingBounds& bounds) {
  return {bounds.converse_bits, std::clamp(normal_bits, 0.0, bounds.converse_bits), bounds.achievable_bits};
}

/// With no converse at hand, Fano's inequality keeps the estimate possible.
FiniteLength estimate_alone(double capacity, double dispersion, double n, double fer) {
  const double fano_bits = (n * capacity + binary_entropy(std::min(fer, 0.5))) / (1 - fer);
  return {.normal_bits = std::max(0.0, std::min({three_term_bits(capacity, dispersion, n, fer), fano_bits, n}))};
}

}  // namespace

FiniteLength bsc_finite_length(double flip, std::uint64_t length, double fer) {
  check_target(length, fer);
  const double p = std::min(flip, 1 - flip);
  return beside_bounds(three_term_bits(1 - binary_entropy(p), bsc_dispersion(p), length, fer),
                       bsc_bounds(p, length, fer));
}

FiniteLength bec_finite_length(double erasure, std::uint64_t length, double fer) {
  check_target(length, fer);
  return beside_bounds(two_term_bits(1 - erasure, erasure * (1 - erasure), length, fer),
                       bec_bounds(erasure, length, fer));
}

FiniteLength finite_length(const ChannelModel& channel, std::uint64_t length, double fer) {
  check_target(length, fer);
  if (const auto law = channel.gaussian_law())
    return estimate_alone(channel.capacity(), bpsk_dispersion(law->sigma), length, fer);
  if (const auto snr = channel.fading_snr())
    return estimate_alone(channel.capacity(), rayleigh_dispersion(*snr), length, fer);
  if (const auto drop = channel.drop_chance())
    return estimate_alone(channel.capacity(), z_dispersion(*drop), length, fer);
  const auto errors = channel.exact_errors();
  if (!errors) return {};
  if (const auto erasures = channel.erasure_chain()) {
    if (erasures->memoryless()) return bec_finite_length(erasures->error_rate(), length, fer);
    const double bits = two_term_bits(channel.capacity(), erasure_dispersion(*erasures), length, fer);
    return {.normal_bits = std::clamp<double>(bits, 0, length)};
  }
  if (errors->memoryless()) return bsc_finite_length(errors->error_rate(), length, fer);
  const auto dispersion = gilbert_dispersion(*errors);
  return dispersion ? estimate_alone(channel.capacity(), *dispersion, length, fer) : FiniteLength{};
}

}  // namespace noisewire
