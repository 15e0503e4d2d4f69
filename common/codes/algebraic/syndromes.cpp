#include "common/codes/algebraic/syndromes.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/algebraic/syndromes.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::algebraic::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// For a map with digits of four bits, whose rows hold planes of `plane_words`.
void look_up_kernel(const std::uint64_t* rows, std::size_t plane_words, ConstBits in, Planes out) {
  const hn::CappedTag<std::uint64_t, kVectorBytes / 8> tag;
  const std::size_t words = out.planes * plane_words;
  for (std::size_t plane = 0; plane < out.planes; ++plane) {
    for (std::size_t at = 0; at < plane_words; at += hn::Lanes(tag)) {
      const std::uint64_t* table = rows + plane * plane_words + at;
      auto low = hn::Zero(tag), high = low;
      for (const std::uint8_t byte : in.bytes()) {
        low = hn::Xor(low, hn::Load(tag, table + byte % 16 * words));
        high = hn::Xor(high, hn::Load(tag, table + (16 + byte / 16) * words));
        table += 32 * words;
      }
      hn::Store(hn::Xor(low, high), tag, reinterpret_cast<std::uint64_t*>(out.data + plane * out.plane_bytes) + at);
    }
  }
}

}  // namespace noisewire::algebraic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::algebraic {

HWY_EXPORT(look_up_kernel);

Syndromes::Syndromes(const Design& design, const Field& field)
    : design_(design), field_(&field), plane_bytes_(divide_up(design.roots, kVectorBytes) * kVectorBytes) {
  // Evaluating gains less on bits, each of which costs it as much as a whole element.
  const std::size_t most_table_bytes = design.binary() ? 1 << 23 : 1 << 19;
  const std::size_t input_bits = 8 * bytes_for(design.parity_bits()), row_words = field.planes() * plane_bytes_ / 8;
  if (LinearMap::table_bytes(input_bits, 4, row_words) > most_table_bytes) {
    evaluator_.emplace(field, 1, design.n - design.k);
    return;
  }
  table_.emplace(input_bits, 4, row_words, [&](std::size_t bit, std::span<std::uint64_t> image) {
    if (bit >= design.parity_bits()) return;
    const Planes syndromes = {reinterpret_cast<std::uint8_t*>(image.data()), plane_bytes_, field.planes()};
    const std::size_t power = (design.parity_bits() - 1 - bit) / design.symbol_bits;
    const std::size_t log = field.log(element(1U << bit % design.symbol_bits));
    for (std::size_t root = 0; root < design.roots; ++root)
      syndromes.set(root, field.any_power(log + power * (design.first_root + root)));
  });
}

void Syndromes::find(ConstBits remainder, Planes out, Buffer<std::uint8_t>& scratch) const {
  if (evaluator_) return evaluate(remainder, out, scratch);
  HWY_DYNAMIC_DISPATCH(look_up_kernel)(table_->rows(), plane_bytes_ / 8, remainder, out);
}

void Syndromes::evaluate(ConstBits remainder, Planes out, Buffer<std::uint8_t>& scratch) const {
  const std::size_t terms = design_.n - design_.k;
  const Planes polynomial = {scratch.take(out.planes * terms).data(), terms, out.planes};
  for (std::size_t term = 0; term < terms; ++term) {
    const Element x = element(remainder.from((terms - 1 - term) * design_.symbol_bits) & low_bits(design_.symbol_bits));
    polynomial.set(term, field_->multiply(x, field_->any_power(term * design_.first_root)));
  }
  Evaluator::Values values;
  for (std::size_t first = 0; first < design_.roots; first += Evaluator::kRun) {
    if (first > 0) evaluator_->advance(polynomial, terms);
    const std::size_t points = std::min(Evaluator::kRun, design_.roots - first);
    evaluator_->evaluate(polynomial, terms, points, values);
    for (std::size_t plane = 0; plane < out.planes; ++plane)
      std::copy_n(&values.bytes[plane * Evaluator::kRun], points, out.data + plane * out.plane_bytes + first);
  }
}

}  // namespace noisewire::algebraic
#endif
