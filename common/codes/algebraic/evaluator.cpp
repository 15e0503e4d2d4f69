#include "common/codes/algebraic/evaluator.h"

#include "common/bits/aligned.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/algebraic/evaluator.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

#include "common/codes/algebraic/multiplier-inl.h"

HWY_BEFORE_NAMESPACE();
namespace noisewire::algebraic::HWY_NAMESPACE {
namespace {

constexpr std::size_t kRun = Evaluator::kRun;

/// Sums every `stride`-th term from `first` on. Several vectors of points share the loading of each term's tables.
template <std::size_t kPlanes, std::size_t kVectors>
HWY_NOINLINE void sum_terms(const Field& field, const std::uint8_t* powers, Planes polynomial, std::size_t first,
                            std::size_t stride, std::size_t terms, std::size_t points, std::uint8_t* values) {
  constexpr std::size_t kDigits = Multiplier<kPlanes>::kDigits;
  const ByteTag tag;
  const std::size_t lanes = hn::Lanes(tag);
  polynomial.planes = kPlanes;
  for (std::size_t at = 0; at < points; at += kVectors * lanes) {
    std::array<std::array<Bytes, kPlanes>, kVectors> sums;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < kVectors * kPlanes; ++i) sums[i / kPlanes][i % kPlanes] = hn::Zero(tag);
    for (std::size_t term = first; term < terms; term += stride) {
      const Multiplier<kPlanes> multiplier(field, polynomial[term]);
      HWY_UNROLL(16)
      for (std::size_t i = 0; i < kDigits * kVectors; ++i) {
        const std::size_t digit = i / kVectors, vector = i % kVectors;
        multiplier.add(digit, hn::Load(tag, powers + (term * kDigits + digit) * kRun + at + vector * lanes),
                       sums[vector]);
      }
    }
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < kVectors * kPlanes; ++i)
      hn::Store(sums[i / kPlanes][i % kPlanes], tag, values + i % kPlanes * kRun + at + i / kPlanes * lanes);
  }
}

HWY_INLINE auto summer(const Field& field, std::size_t points) {
  if (field.planes() > 1) return sum_terms<2, 4>;
  return points <= hn::Lanes(ByteTag()) ? sum_terms<1, 1> : sum_terms<1, 4>;
}

}  // namespace

void evaluate_kernel(const Field& field, const std::uint8_t* powers, Planes polynomial, std::size_t terms,
                     std::size_t points, std::uint8_t* values) {
  summer(field, points)(field, powers, polynomial, 0, 1, terms, points, values);
}

Evaluator::Marks find_roots_kernel(const Field& field, const std::uint8_t* powers, Planes polynomial, std::size_t terms,
                                   std::size_t points, std::uint8_t* odd) {
  alignas(kVectorBytes) std::array<std::uint8_t, 2 * kRun> even;
  summer(field, points)(field, powers, polynomial, 0, 2, terms, points, even.data());
  summer(field, points)(field, powers, polynomial, 1, 2, terms, points, odd);
  const ByteTag tag;
  const std::size_t high = (field.planes() - 1) * kRun;
  Evaluator::Marks roots{};
  for (std::size_t at = 0; at < points; at += hn::Lanes(tag)) {
    const auto zero = hn::And(hn::Eq(hn::Load(tag, &even[at]), hn::Load(tag, odd + at)),
                              hn::Eq(hn::Load(tag, &even[high + at]), hn::Load(tag, odd + high + at)));
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, zero, reinterpret_cast<std::uint8_t*>(&bits));
    roots[at / 64] |= bits << at % 64;
  }
  if (points % 64 != 0) roots[points / 64] &= low_bits(points % 64);
  return roots;
}

}  // namespace noisewire::algebraic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::algebraic {

HWY_EXPORT(evaluate_kernel);
HWY_EXPORT(find_roots_kernel);

Evaluator::Evaluator(const Field& field, std::size_t exponent, std::size_t terms)
    : field_(&field), exponent_(exponent), powers_(take_aligned(space_, terms * 2 * field.planes() * kRun)) {
  const std::size_t digits = 2 * field.planes();
  std::array<Element, kRun> run{};
  for (std::size_t term = 0; term < terms; ++term) {
    const std::uint32_t step = term * exponent % field.order();
    std::uint32_t log = 0;
    for (Element& power : run) {
      power = field.power(log);
      log += step - (log + step < field.order() ? 0 : field.order());
    }
    for (std::size_t digit = 0; digit < digits; ++digit) {
      std::uint8_t* row = powers_ + (term * digits + digit) * kRun;
      for (std::size_t point = 0; point < kRun; ++point) row[point] = run[point] >> 4 * digit & 15;
    }
  }
}

void Evaluator::evaluate(Planes polynomial, std::size_t terms, std::size_t points, Values& values) const {
  HWY_DYNAMIC_DISPATCH(evaluate_kernel)(*field_, powers_, polynomial, terms, points, values.bytes.data());
}

Evaluator::Marks Evaluator::find_roots(Planes polynomial, std::size_t terms, std::size_t points,
                                       Values& odd_sums) const {
  return HWY_DYNAMIC_DISPATCH(find_roots_kernel)(*field_, powers_, polynomial, terms, points, odd_sums.bytes.data());
}

void Evaluator::advance(Planes polynomial, std::size_t terms) const {
  field_->scale(polynomial, terms, 0, exponent_ * kRun);
}

}  // namespace noisewire::algebraic
#endif
