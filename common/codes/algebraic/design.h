#pragma once

#include <bit>

#include "common/codes/algebraic/field.h"
#include "common/codes/shape.h"

namespace noisewire::algebraic {

/// A systematic cyclic code, perhaps shortened, whose words vanish at consecutive powers of α. Its symbols are bits
/// (BCH) or elements of the field (Reed-Solomon). A frame is sent from its highest power of x down, data first.
struct Design {
  std::uint32_t polynomial = 0;
  std::size_t symbol_bits = 1;
  std::size_t n = 0, k = 0;  ///< In symbols.
  std::size_t first_root = 1;
  std::size_t roots = 0;  ///< It corrects e errors and f erasures if 2e + f is at most this.

  std::size_t degree() const { return std::bit_width(polynomial) - 1; }
  std::size_t order() const { return std::bit_floor(polynomial) - 1; }
  bool binary() const { return symbol_bits == 1; }
  std::size_t t() const { return roots / 2; }
  std::size_t parity_bits() const { return (n - k) * symbol_bits; }
  Shape shape() const { return {.k = k * symbol_bits, .n = n * symbol_bits}; }
};

/// Every code with the field, symbols, length and first root of `family` that corrects an error, from the highest k
/// down. A Reed-Solomon code may also have a single root.
std::vector<Design> designs_like(Design family);

/// The generator polynomial's symbols in the order in which they would be sent, without its leading 1.
std::vector<Element> generator(const Design& design, const Field& field);

}  // namespace noisewire::algebraic
