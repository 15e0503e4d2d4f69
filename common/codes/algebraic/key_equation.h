#pragma once

#include "common/bits/bits.h"
#include "common/codes/algebraic/design.h"

namespace noisewire::algebraic {

/// Solves the key equations of several frames by Berlekamp and Massey's algorithm, as Sarwate and Shanbhag recast it.
/// One row holds the product of the locator Λ and the syndromes, and Λ after it. The row moves down a place at each
/// step, so its first element is the discrepancy, and a step is one multiplication of a vector by a constant.
/// Frames take their steps in turn, so that none waits for its own last step.
class KeyEquations {
 public:
  /// One frame's equation.
  struct Equation {
    std::uint8_t* rows = nullptr;   ///< The planes of the row, then those of the row as it was when `length` last grew.
    std::vector<Element> erasures;  ///< α to the power of x that each erased symbol stands at.
    std::uint32_t length = 0;       ///< The errors and erasures found so far.
    std::uint32_t scale = 0;        ///< The logarithm of the inverse of the discrepancy when `length` last grew.
  };

  /// Λ has `length + 1` terms. The evaluator has `length`: those of Λ times the syndromes from x^roots up.
  struct Solution {
    std::size_t length;
    Planes locator, evaluator;
    bool correctable;  ///< Otherwise the polynomials mean nothing.
    bool all_ones;     ///< Whether every error is known to have the value 1.
  };

  KeyEquations(const Design& design, const Field& field, bool with_erasures);

  bool full() const { return size_ == equations_.size(); }
  void clear() { size_ = 0; }
  /// Adds a frame with no more erasures than roots, and returns the zeroed place for its syndromes.
  Planes add(std::span<const Element> erasures);

  void solve();
  Solution solution(std::size_t index) const;

  /// What a kernel needs to know of the rows.
  struct Steps {
    std::size_t plane_bytes, width, roots;
    std::size_t stride;  ///< 2 where every other discrepancy is known to be zero.
  };

 private:
  Planes row(const Equation& equation) const { return {equation.rows, steps_.plane_bytes, field_->planes()}; }

  const Field* field_;
  bool narrow_binary_;
  Steps steps_;
  std::size_t longest_ = 0;  ///< The greatest length that any of the frames can have and be correctable.
  Buffer<std::uint8_t> space_;
  std::vector<Equation> equations_;
  std::size_t size_ = 0;
};

}  // namespace noisewire::algebraic
