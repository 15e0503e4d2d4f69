#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace noisewire::algebraic {

inline constexpr std::size_t kMinDegree = 2, kMaxDegree = 16;

/// The primitive polynomial of this degree that textbooks list. Bit i is the coefficient of x^i.
std::uint32_t usual_polynomial(std::size_t degree);
bool is_primitive(std::uint32_t polynomial);

/// An element as it lies in packed bits. Its most significant bit is sent first, and so is the lowest here: that way
/// no symbol is ever reversed.
using Element = std::uint16_t;

/// Elements as vectors take them: a plane of their low bytes and, above GF(2^8), one of their high bytes.
struct Planes {
  std::uint8_t* data;
  std::size_t plane_bytes, planes;

  Element operator[](std::size_t at) const { return planes == 1 ? data[at] : data[at] | data[plane_bytes + at] << 8; }
  void set(std::size_t at, Element x) const {
    data[at] = static_cast<std::uint8_t>(x);
    if (planes > 1) data[plane_bytes + at] = x >> 8;
  }
  Planes from(std::size_t at) const { return {data + at, plane_bytes, planes}; }
};

/// The widest vector, to which rows are padded.
inline constexpr std::size_t kVectorBytes = 64;

/// GF(2^m), in which α is a root of a primitive polynomial.
class Field {
 public:
  explicit Field(std::uint32_t polynomial);

  /// The count of elements other than zero.
  std::uint32_t order() const { return order_; }
  Element one() const { return powers_[0]; }
  /// The logarithm of zero is so large that any sum with it has the power zero, so products need no branch.
  std::uint32_t log(Element x) const { return logs_[x]; }
  /// α^exponent, for a sum of two terms, each a logarithm or at most `order`.
  Element power(std::uint32_t exponent) const { return powers_[exponent]; }
  Element any_power(std::uint64_t exponent) const { return powers_[exponent % order_]; }
  Element multiply(Element a, Element b) const { return power(log(a) + log(b)); }
  /// `b` must not be zero.
  Element divide(Element a, Element b) const { return power(log(a) + order_ - log(b)); }
  /// Multiplies element i of the first `count` by α^(`first` + i * `step`).
  void scale(Planes elements, std::size_t count, std::uint64_t first, std::uint64_t step) const;

  std::size_t planes() const { return order_ < 256 ? 1 : 2; }
  /// Tables of 16 bytes, for byte shuffles. Entry v of table `digit * planes + plane` is that plane of the product
  /// of v << 4 * digit and the factor (`factor_byte` % 256) << 8 * (`factor_byte` / 256).
  template <std::size_t kPlanes>
  const std::uint8_t* products(std::size_t factor_byte) const {
    return products_.data() + factor_byte * 32 * kPlanes * kPlanes;
  }

 private:
  void tabulate_products();

  std::uint32_t order_;
  std::vector<std::uint32_t> logs_;
  std::vector<Element> powers_;
  std::vector<std::uint8_t> products_;
};

}  // namespace noisewire::algebraic
