#pragma once

#include <optional>

#include "common/codes/algebraic/design.h"
#include "common/codes/algebraic/evaluator.h"
#include "common/codes/algebraic/linear_map.h"

namespace noisewire::algebraic {

/// A frame's values at the code's roots are those of its remainder, which is shorter.
class Syndromes {
 public:
  Syndromes(const Design& design, const Field& field);

  /// `out` is aligned and padded to whole vectors, and zero on entry.
  void find(ConstBits remainder, Planes out, Buffer<std::uint8_t>& scratch) const;

 private:
  /// A symbol of the remainder as an element of the field.
  Element element(std::uint64_t symbol) const { return design_.binary() ? symbol * field_->one() : symbol; }
  void evaluate(ConstBits remainder, Planes out, Buffer<std::uint8_t>& scratch) const;

  Design design_;
  const Field* field_;
  std::size_t plane_bytes_;
  // Looking them up is quicker, until the tables outgrow the cache.
  std::optional<LinearMap> table_;
  std::optional<Evaluator> evaluator_;
};

}  // namespace noisewire::algebraic
