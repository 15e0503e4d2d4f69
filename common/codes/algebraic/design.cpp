#include "common/codes/algebraic/design.h"

#include "common/bits/bits.h"

namespace noisewire::algebraic {
namespace {

/// A binary word that vanishes at α^e also does at α^2e. This collects such exponents.
class Conjugates {
 public:
  explicit Conjugates(std::size_t order) : held_(order) {}

  /// Adds an exponent and its conjugates, and returns those that are new: all or none.
  const std::vector<std::uint32_t>& add(std::size_t exponent) {
    added_.clear();
    const std::size_t order = held_.size();
    for (exponent %= order; held_[exponent] == 0; exponent = 2 * exponent - (2 * exponent < order ? 0 : order)) {
      held_[exponent] = 1;
      added_.push_back(exponent);
    }
    return added_;
  }

 private:
  std::vector<std::uint8_t> held_;
  std::vector<std::uint32_t> added_;
};

/// The product of x - α^e over the exponents, highest power first.
std::vector<Element> with_roots(const std::vector<std::uint32_t>& exponents, const Field& field) {
  std::vector<Element> product = {field.one()};
  for (const std::uint32_t exponent : exponents) {
    product.push_back(0);
    for (std::size_t i = product.size() - 1; i > 0; --i)
      product[i] ^= field.power(field.log(product[i - 1]) + exponent);
  }
  return product;
}

std::vector<Element> binary_generator(const Design& design, const Field& field) {
  // Packed, highest power first, after a word of zeros.
  std::vector<std::uint64_t> product = {0, 1}, next;
  std::size_t terms = 1;
  Conjugates conjugates(field.order());
  for (std::size_t root = 0; root < design.roots; ++root) {
    const std::vector<Element> minimal = with_roots(conjugates.add(design.first_root + root), field);
    if (minimal.size() == 1) continue;
    terms += minimal.size() - 1;
    product.resize(1 + divide_up(terms, 64));
    next = product;
    for (std::size_t shift = 1; shift < minimal.size(); ++shift) {
      if (minimal[shift] == 0) continue;
      for (std::size_t i = 1; i < next.size(); ++i) next[i] ^= product[i] << shift | product[i - 1] >> (64 - shift);
    }
    product.swap(next);
  }
  std::vector<Element> symbols;
  for (std::size_t i = 1; i < terms; ++i) symbols.push_back(product[1 + i / 64] >> i % 64 & 1);
  return symbols;
}

/// By the q-binomial theorem, which takes a step for each term where multiplying out takes one for each pair.
std::vector<Element> reed_solomon_generator(const Design& design, const Field& field) {
  std::vector<Element> symbols;
  Element term = field.one();
  for (std::size_t i = 0; i < design.roots; ++i) {
    const Element ratio = field.divide(field.one() ^ field.power(design.roots - i), field.one() ^ field.power(i + 1));
    term = field.multiply(term, field.multiply(ratio, field.power(design.first_root + i)));
    symbols.push_back(term);
  }
  return symbols;
}

}  // namespace

std::vector<Design> designs_like(Design family) {
  std::vector<Design> designs;
  Conjugates conjugates(family.order());
  family.k = family.n;
  for (family.roots = 1;; ++family.roots) {
    const std::size_t checks = family.binary() ? conjugates.add(family.first_root + family.roots - 1).size() : 1;
    if (checks >= family.k) return designs;
    family.k -= checks;
    if (!designs.empty() && checks == 0) designs.pop_back();
    if (family.t() > 0 || !family.binary()) designs.push_back(family);
  }
}

std::vector<Element> generator(const Design& design, const Field& field) {
  return design.binary() ? binary_generator(design, field) : reed_solomon_generator(design, field);
}

}  // namespace noisewire::algebraic
