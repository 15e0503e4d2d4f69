#pragma once

#include <array>

#include "common/bits/bits.h"
#include "common/codes/algebraic/field.h"

namespace noisewire::algebraic {

/// Evaluates polynomials at the points 1, β, β^2 and so on, a run of them at a time.
class Evaluator {
 public:
  static constexpr std::size_t kRun = 256;

  /// A value for each point of a run.
  struct alignas(kVectorBytes) Values {
    std::array<std::uint8_t, 2 * kRun> bytes;

    Planes planes(const Field& field) { return {bytes.data(), kRun, field.planes()}; }
  };
  /// A bit for each point of a run.
  using Marks = std::array<std::uint64_t, kRun / 64>;

  /// β is α^`exponent`. Polynomials have at most `terms` terms, and start with the constant one.
  Evaluator(const Field& field, std::size_t exponent, std::size_t terms);

  /// Each evaluates the first `points` of the run, or more.
  void evaluate(Planes polynomial, std::size_t terms, std::size_t points, Values& values) const;
  /// Marks the points at which the polynomial is zero, and gives the sum of its odd terms at every point.
  Marks find_roots(Planes polynomial, std::size_t terms, std::size_t points, Values& odd_sums) const;

  /// Scales a polynomial so that its values on the first run are those that it had on the second.
  void advance(Planes polynomial, std::size_t terms) const;

 private:
  const Field* field_;
  std::size_t exponent_;
  Buffer<std::uint8_t> space_;
  std::uint8_t* powers_;  ///< For each term, and each digit of four bits, that digit of its power of every point.
};

}  // namespace noisewire::algebraic
