#include "common/codes/algebraic/corrector.h"

#include <algorithm>
#include <utility>

namespace noisewire::algebraic {

Corrector::Corrector(const Design& design, const Field& field, const Evaluator& search)
    : design_(design), field_(&field), search_(&search), errors_(design.roots), scales_(design.n) {
  const Element ratio = field.divide(field.one(), field.any_power(design.first_root + design.roots));
  Element scale = field.one();
  for (Element& each : scales_) each = std::exchange(scale, field.multiply(scale, ratio));
}

bool Corrector::correct(const KeyEquations::Solution& solution, Bits info, std::size_t first) {
  if (!solution.correctable || !(solution.length == 1 ? locate_one(solution) : search(solution))) return false;
  const std::span<Error> errors(errors_.data(), solution.length);
  if (design_.binary() && !solution.all_ones) {
    // The nearest word with these roots may not be binary.
    for (Error& error : errors) {
      if (error.value != 0 && error.value != field_->one()) return false;
      error.value = error.value != 0 ? 1 : 0;
    }
  }
  const std::size_t last = design_.n - 1, k = design_.k, symbol_bits = design_.symbol_bits;
  for (const Error error : errors) {
    // An error in the parity adds zero to the data, which is quicker than a branch.
    const std::size_t symbol = last - error.power, bit = first + std::min(symbol, k - 1) * symbol_bits;
    const std::uint32_t change = error.value * (symbol < k ? 1U : 0U) << bit % 8;
    std::uint8_t* at = info.data + bit / 8;
    at[0] ^= change;
    if (symbol_bits == 1 || symbol_bits == 8) continue;
    at[1] ^= change >> 8;
    at[2] ^= change >> 16;
  }
  return true;
}

Element Corrector::value_at(std::uint32_t power, Element evaluated, Element odd_sum) const {
  // The sum is zero only at a repeated root, and then too few are found.
  return field_->multiply(scales_[power], field_->divide(evaluated, std::max<Element>(odd_sum, 1)));
}

bool Corrector::locate_one(const KeyEquations::Solution& solution) {
  // Λ is 1 + Xx, whose odd term is 1 at its root.
  const std::uint32_t power = field_->log(solution.locator[1]);
  if (power >= design_.n) return false;
  errors_[0] = {power, solution.all_ones ? Element{1} : value_at(power, solution.evaluator[0], field_->one())};
  return true;
}

bool Corrector::search(const KeyEquations::Solution& solution) {
  const std::size_t length = solution.length;
  Error* const errors = errors_.data();
  std::size_t found = 0;
  for (std::uint32_t first = 0; first < design_.n && found < length; first += Evaluator::kRun) {
    if (first > 0) search_->advance(solution.locator, length + 1);
    if (first > 0 && !solution.all_ones) search_->advance(solution.evaluator, length);
    const std::size_t points = std::min(Evaluator::kRun, design_.n - first), before = found;
    const Evaluator::Marks roots = search_->find_roots(solution.locator, length + 1, points, odd_sums_);
    for (std::uint32_t word = 0; word < roots.size(); ++word) {
      for (std::uint64_t left = roots[word]; left != 0; left &= left - 1)
        errors[found++] = {first + 64 * word + std::countr_zero(left), 1};
    }
    if (solution.all_ones || found == before) continue;
    search_->evaluate(solution.evaluator, length, points, evaluated_);
    const Planes evaluated = evaluated_.planes(*field_), odd_sums = odd_sums_.planes(*field_);
    for (Error& error : std::span(errors + before, errors + found))
      error.value = value_at(error.power, evaluated[error.power - first], odd_sums[error.power - first]);
  }
  return found == length;
}

}  // namespace noisewire::algebraic
