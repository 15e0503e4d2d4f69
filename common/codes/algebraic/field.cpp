#include "common/codes/algebraic/field.h"

#include <algorithm>
#include <array>
#include <bit>

namespace noisewire::algebraic {
namespace {

std::uint32_t order_of(std::uint32_t polynomial) { return std::bit_floor(polynomial) - 1; }

/// What multiplying an element by α adds when its most significant bit, the lowest, is carried out.
Element carry_of(std::uint32_t polynomial) {
  Element reversed = 0;
  for (; polynomial > 1; polynomial /= 2) reversed = 2 * reversed + polynomial % 2;
  return reversed;
}

Element times_alpha(Element x, Element carry) { return (x >> 1) ^ (x % 2 * carry); }

}  // namespace

std::uint32_t usual_polynomial(std::size_t degree) {
  constexpr std::array<std::uint32_t, kMaxDegree - kMinDegree + 1> kUsual = {
      0x7, 0xB, 0x13, 0x25, 0x43, 0x89, 0x11D, 0x211, 0x409, 0x805, 0x1053, 0x201B, 0x4443, 0x8003, 0x1100B};
  return kUsual[degree - kMinDegree];
}

bool is_primitive(std::uint32_t polynomial) {
  if (polynomial % 2 == 0) return false;
  const Element carry = carry_of(polynomial);
  std::uint32_t period = 1;
  for (Element x = times_alpha(1, carry); x != 1; x = times_alpha(x, carry)) ++period;
  return period == order_of(polynomial);
}

Field::Field(std::uint32_t polynomial)
    : order_(order_of(polynomial)), logs_(order_ + 1, 2 * order_), powers_(4 * order_ + 1) {
  const Element carry = carry_of(polynomial);
  Element x = (order_ + 1) / 2;
  for (std::uint32_t exponent = 0; exponent < order_; ++exponent, x = times_alpha(x, carry)) {
    powers_[exponent] = powers_[exponent + order_] = x;
    logs_[x] = exponent;
  }
  tabulate_products();
}

void Field::scale(Planes elements, std::size_t count, std::uint64_t first, std::uint64_t step) const {
  // Copies, since a store of a byte could otherwise change any member.
  const std::uint32_t order = order_, each = step % order;
  const std::uint32_t* const logs = logs_.data();
  const Element* const powers = powers_.data();
  std::uint32_t exponent = first % order;
  for (std::size_t i = 0; i < count; ++i) {
    elements.set(i, powers[logs[elements[i]] + exponent]);
    exponent = std::min(exponent + each, exponent + each - order);
  }
}

void Field::tabulate_products() {
  const std::size_t digits = 2 * planes(), digit_bytes = 16 * planes();
  products_.resize(256 * planes() * digits * digit_bytes);
  for (std::size_t factor_byte = 0; factor_byte < 256 * planes(); ++factor_byte) {
    const Element factor = (factor_byte % 256 << 8 * (factor_byte / 256)) & order_;
    for (std::size_t digit = 0; digit < digits; ++digit) {
      const Planes table = {&products_[(factor_byte * digits + digit) * digit_bytes], 16, planes()};
      for (std::size_t value = 0; value < 16; ++value)
        table.set(value, multiply(factor, (value << 4 * digit) & order_));
    }
  }
}

}  // namespace noisewire::algebraic
