#include "common/codes/algebraic/syndromes.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/algebraic/syndromes.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::algebraic::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Adds the image of `in` under a map with digits of four bits, whose rows hold planes of `plane_words`.
void add_image_kernel(const std::uint64_t* rows, std::size_t plane_words, ConstBits in, Planes out) {
  const hn::CappedTag<std::uint64_t, kVectorBytes / 8> tag;
  const std::size_t words = out.planes * plane_words;
  for (std::size_t plane = 0; plane < out.planes; ++plane) {
    auto* sums = reinterpret_cast<std::uint64_t*>(out.data + plane * out.plane_bytes);
    for (std::size_t at = 0; at < plane_words; at += hn::Lanes(tag)) {
      const std::uint64_t* table = rows + plane * plane_words + at;
      auto low = hn::Zero(tag), high = low;
      for (const std::uint8_t byte : in.bytes()) {
        low = hn::Xor(low, hn::Load(tag, table + byte % 16 * words));
        high = hn::Xor(high, hn::Load(tag, table + (16 + byte / 16) * words));
        table += 32 * words;
      }
      hn::Store(hn::Xor(hn::Xor(low, high), hn::Load(tag, sums + at)), tag, sums + at);
    }
  }
}

}  // namespace noisewire::algebraic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::algebraic {

HWY_EXPORT(add_image_kernel);

Syndromes::Syndromes(const Design& design, const Field& field)
    : design_(design),
      field_(&field),
      plane_bytes_(divide_up(design.roots, kVectorBytes) * kVectorBytes),
      piece_bits_(design.parity_bits()) {
  constexpr std::size_t kCacheBytes = 1 << 19, kLeastPieceBytes = 16;
  const std::size_t bytes_in_cache = kCacheBytes / LinearMap::table_bytes(8, 4, field.planes() * plane_bytes_ / 8);
  if (!design.binary() && bytes_for(piece_bits_) > bytes_in_cache) {
    evaluator_.emplace(field, 1, design.n - design.k);
    return;
  }
  piece_bits_ = std::min(piece_bits_, 8 * std::max(kLeastPieceBytes, bytes_in_cache));
  tabulate();
}

void Syndromes::tabulate() {
  const auto image_of_bit = [&](std::size_t bit, std::span<std::uint64_t> image) {
    if (bit >= piece_bits_) return;
    const Planes syndromes = {reinterpret_cast<std::uint8_t*>(image.data()), plane_bytes_, field_->planes()};
    const std::size_t power = (piece_bits_ - 1 - bit) / design_.symbol_bits;
    const std::size_t log = design_.binary() ? 0 : field_->log(1U << bit % design_.symbol_bits);
    for (std::size_t root = 0; root < design_.roots; ++root)
      syndromes.set(root, field_->any_power(log + power * (design_.first_root + root)));
  };
  table_.emplace(8 * bytes_for(piece_bits_), 4, field_->planes() * plane_bytes_ / 8, image_of_bit);
}

void Syndromes::find(ConstBits remainder, Planes out, Buffer<std::uint8_t>& scratch) const {
  if (evaluator_) return evaluate(remainder, out, scratch);
  const auto move_up = [&](std::size_t bits) { field_->scale(out, design_.roots, bits * design_.first_root, bits); };
  // By Horner's rule, a piece at a time.
  std::size_t done = 0;
  for (; done < remainder.size; done += piece_bits_) {
    if (done > 0) move_up(piece_bits_);
    const ConstBits piece = remainder.slice(done, std::min(piece_bits_, remainder.size - done));
    HWY_DYNAMIC_DISPATCH(add_image_kernel)(table_->rows(), plane_bytes_ / 8, piece, out);
  }
  // A short last piece stood too high. Every root's powers repeat after the field's order.
  if (done > remainder.size) move_up(field_->order() - (done - remainder.size));
}

void Syndromes::evaluate(ConstBits remainder, Planes out, Buffer<std::uint8_t>& scratch) const {
  const std::size_t terms = design_.n - design_.k;
  const Planes polynomial = {scratch.take(out.planes * terms).data(), terms, out.planes};
  for (std::size_t term = 0; term < terms; ++term)
    polynomial.set(term, remainder.from((terms - 1 - term) * design_.symbol_bits) & low_bits(design_.symbol_bits));
  field_->scale(polynomial, terms, 0, design_.first_root);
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
