#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace noisewire {

/// The chance of each value of a signed byte, from the lowest up.
using ByteLaw = std::array<double, 256>;
inline constexpr int kLowestByte = -128;

/// A law made of overlapping triangles, which vector instructions can draw from. A value is the start of a triangle,
/// picked by an alias table, plus two uniform numbers below `width`.
struct BellSketch {
  static constexpr int kTriangles = 16;
  using Table = std::array<std::int8_t, kTriangles>;

  /// A column yields its `own` start for a signed random byte below `keep`, and otherwise the `other`.
  alignas(16) Table keep{}, own{}, other{};
  int width = 1;

  ByteLaw law() const;
  /// A share of values that, drawn again from a suitable law, turns this one into `target`: the least, or just above.
  double misfit(const ByteLaw& target) const;
};

/// Fits a law whose peak lies within 48 of zero.
BellSketch sketch_bell(const ByteLaw& target);

}  // namespace noisewire
