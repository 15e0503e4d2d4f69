#pragma once

#include <optional>

#include "common/codes/algebraic/design.h"
#include "common/codes/algebraic/evaluator.h"
#include "common/codes/algebraic/linear_map.h"

namespace noisewire::algebraic {

/// A frame's values at the code's roots are those of its remainder, which is shorter. They are looked up while the
/// table for that stays in cache. Longer remainders are looked up in pieces if binary, and otherwise evaluated.
class Syndromes {
 public:
  Syndromes(const Design& design, const Field& field);

  /// `remainder` is followed by zeros. `out` is aligned and padded to whole vectors, and zero on entry.
  void find(ConstBits remainder, Planes out, Buffer<std::uint8_t>& scratch) const;

 private:
  void tabulate();
  void evaluate(ConstBits remainder, Planes out, Buffer<std::uint8_t>& scratch) const;

  Design design_;
  const Field* field_;
  std::size_t plane_bytes_, piece_bits_;
  std::optional<LinearMap> table_;  ///< Of a piece that ends at x^0.
  std::optional<Evaluator> evaluator_;
};

}  // namespace noisewire::algebraic
