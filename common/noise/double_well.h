#pragma once

#include <array>
#include <cstdint>

namespace noisewire {

/// Particles in the potential x^4/4 - x^2/2, each pushed by its own force.
struct DoubleWells {
  /// Enough for the widest vectors never to wait for the step before.
  static constexpr std::size_t kCount = 128;

  /// Takes `steps` Euler-Maruyama steps of length `step`. At each, every particle in turn takes the next of `kicks`,
  /// v, and is moved by (v + 1/2) * `kick_unit`.
  void advance(const std::int8_t* kicks, std::size_t steps, float step, float kick_unit);

  alignas(64) std::array<float, kCount> places{}, forces{};
};

}  // namespace noisewire
