#include "common/random/bell_sketch.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/random/alias_table.h"

namespace noisewire {
namespace {

constexpr int kTriangles = BellSketch::kTriangles;
constexpr int kColumnHeight = 256;
constexpr int kUnits = kTriangles * kColumnHeight;

using Weights = std::array<double, kTriangles>;

/// Adds a triangle of total mass `weight` that begins at index `start`.
void add_triangle(int start, int width, double weight, ByteLaw& law) {
  for (int offset = 0; offset < 2 * width - 1; ++offset)
    law[start + offset] += weight * (width - std::abs(offset - (width - 1))) / (width * width);
}

/// Weights for triangles `width` apart, from index `first` on, whose sum stays under `target` and close to it.
Weights weights_under(const ByteLaw& target, int first, int width) {
  Weights weights{};
  ByteLaw chords{};
  for (int triangle = 0; triangle < kTriangles; ++triangle) {
    const int start = first + triangle * width;
    weights[triangle] = width * target[start + width - 1];
    add_triangle(start, width, weights[triangle], chords);
  }
  for (int triangle = 0; triangle < kTriangles; ++triangle) {
    const int start = first + triangle * width;
    double scale = 1;
    for (int at = start; at < start + 2 * width - 1; ++at)
      if (chords[at] > target[at]) scale = std::min(scale, target[at] / chords[at]);
    weights[triangle] *= scale;
  }
  // Nothing fits under a spike that is narrower than a triangle. The sketch is then poor, and is not chosen.
  if (std::ranges::max(weights) == 0) weights[kTriangles / 2] = 1;
  return weights;
}

/// Rounds weights to whole units by D'Hondt's rule, which keeps the greatest relative excess least.
std::vector<std::uint64_t> apportion(const Weights& weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<std::uint64_t> units(kTriangles);
  std::ranges::transform(weights, units.begin(), [&](double weight) { return weight / total * kUnits; });
  for (auto given = std::accumulate(units.begin(), units.end(), std::uint64_t{0}); given < kUnits; ++given) {
    Weights claims{};
    std::ranges::transform(weights, units, claims.begin(),
                           [](double weight, double has) { return weight / (has + 1); });
    ++units[std::ranges::max_element(claims) - claims.begin()];
  }
  return units;
}

BellSketch sketch_with_width(const ByteLaw& target, int width) {
  // The middle triangle's apex sits on the peak.
  const int peak = std::ranges::max_element(target) - target.begin();
  const int first = peak - (width - 1) - kTriangles / 2 * width;
  const auto columns = alias_columns(apportion(weights_under(target, first, width)), kColumnHeight);
  BellSketch sketch{.width = width};
  for (int column = 0; column < kTriangles; ++column) {
    sketch.keep[column] = static_cast<int>(columns[column].keep) + kLowestByte;
    sketch.own[column] = first + column * width + kLowestByte;
    sketch.other[column] = first + static_cast<int>(columns[column].alias) * width + kLowestByte;
  }
  return sketch;
}

}  // namespace

ByteLaw BellSketch::law() const {
  ByteLaw law{};
  for (int column = 0; column < kTriangles; ++column) {
    const double kept = keep[column] - kLowestByte;
    add_triangle(own[column] - kLowestByte, width, kept / kUnits, law);
    add_triangle(other[column] - kLowestByte, width, (kColumnHeight - kept) / kUnits, law);
  }
  return law;
}

double BellSketch::misfit(const ByteLaw& target) const {
  // Never quite 0, so that what is left to draw stands clear of rounding errors.
  double share = 1e-3;
  const ByteLaw sketched = law();
  for (std::size_t at = 0; at < target.size(); ++at)
    if (sketched[at] > 0) share = std::max(share, 1 - target[at] / sketched[at]);
  return share;
}

BellSketch sketch_bell(const ByteLaw& target) {
  std::vector<BellSketch> sketches;
  for (const int width : {1, 2, 4, 8}) sketches.push_back(sketch_with_width(target, width));
  return *std::ranges::min_element(sketches, {}, [&](const BellSketch& sketch) { return sketch.misfit(target); });
}

}  // namespace noisewire
