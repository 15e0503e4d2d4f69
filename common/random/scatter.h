#pragma once

#include "common/bits/bits.h"
#include "common/random/alias_table.h"
#include "common/random/generator.h"

namespace noisewire {

/// Marks each of up to 2^16 places independently with a small chance, at a cost per mark rather than per place.
///
/// It throws a Poisson number of darts at uniform places. The hits on different places are then independent, and with
/// a mean of -ln(1 - chance) darts a place, each is hit at least once with exactly that chance.
class Scatter {
 public:
  /// `places` is a power of two.
  Scatter(double chance, std::size_t places);

  /// Each dart hits its value modulo the count of places. They come in no order, and may repeat.
  std::span<const std::uint16_t> throw_darts(Generator& generator, Buffer<std::uint16_t>& scratch) const;

  /// The chance that a given place is hit, worked out from the tables as they were rounded.
  double implied_chance() const;

 private:
  std::size_t places_;
  double mean_;
  std::size_t fewest_;
  AliasTable more_;  ///< Darts beyond `fewest_`.
};

}  // namespace noisewire
