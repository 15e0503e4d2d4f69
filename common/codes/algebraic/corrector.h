#pragma once

#include "common/codes/algebraic/evaluator.h"
#include "common/codes/algebraic/key_equation.h"

namespace noisewire::algebraic {

/// Finds where a frame's errors are, by Chien's search, and what they are, by Forney's formula.
class Corrector {
 public:
  /// `search` evaluates at the powers of 1/α.
  Corrector(const Design& design, const Field& field, const Evaluator& search);

  /// Corrects the data that starts at bit `first` of `info`, or returns false and leaves it alone, if no codeword is
  /// within reach. It uses up the solution.
  bool correct(const KeyEquations::Solution& solution, Bits info, std::size_t first);

 private:
  struct Error {
    std::uint32_t power;  ///< Of x.
    Element value;
  };

  /// Each fills `errors_`, and says whether all were found.
  bool locate_one(const KeyEquations::Solution& solution);
  bool search(const KeyEquations::Solution& solution);
  /// From the values of the evaluator and of the locator's odd terms at the error's root.
  Element value_at(std::uint32_t power, Element evaluated, Element odd_sum) const;

  Design design_;
  const Field* field_;
  const Evaluator* search_;
  std::vector<Error> errors_;
  std::vector<Element> scales_;  ///< Forney's factor for each power of x.
  Evaluator::Values odd_sums_, evaluated_;
};

}  // namespace noisewire::algebraic
