#include "common/codes/algebraic/key_equation.h"

#include <algorithm>
#include <utility>

#include "common/bits/aligned.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/algebraic/key_equation.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

#include "common/codes/algebraic/multiplier-inl.h"

HWY_BEFORE_NAMESPACE();
namespace noisewire::algebraic::HWY_NAMESPACE {
namespace {

using Equation = KeyEquations::Equation;
using Steps = KeyEquations::Steps;

/// Moves the row down and adds a multiple of the old row. If `grows`, the row as moved becomes the old one.
template <std::size_t kPlanes>
HWY_INLINE void update(const Multiplier<kPlanes>& multiplier, bool grows, const Steps& steps, std::uint8_t* row) {
  const ByteTag tag;
  std::uint8_t* old = row + kPlanes * steps.plane_bytes;
  // Choosing by address takes no branch, which would be mispredicted.
  const std::uint8_t* kept = old - (grows ? 1 : 0) * (kPlanes * steps.plane_bytes - steps.stride);
  std::size_t at = 0;
  do {
    std::array<Bytes, kPlanes> sums;
    HWY_UNROLL(2)
    for (std::size_t plane = 0; plane < kPlanes; ++plane)
      sums[plane] = hn::LoadU(tag, row + plane * steps.plane_bytes + at + steps.stride);
    HWY_UNROLL(2)
    for (std::size_t plane = 0; plane < kPlanes; ++plane) {
      const std::size_t place = plane * steps.plane_bytes + at;
      const Bytes values = hn::Load(tag, old + place);
      multiplier.add(2 * plane, hn::And(values, hn::Set(tag, 15)), sums);
      multiplier.add(2 * plane + 1, hn::ShiftRight<4>(values), sums);
      hn::Store(hn::LoadU(tag, kept + place), tag, old + place);
    }
    HWY_UNROLL(2)
    for (std::size_t plane = 0; plane < kPlanes; ++plane)
      hn::Store(sums[plane], tag, row + plane * steps.plane_bytes + at);
    at += hn::Lanes(tag);
  } while (at < steps.width);
}

/// The old row starts as the row, less all but one place of a stride.
HWY_INLINE void start_old_row(std::size_t planes, const Steps& steps, std::uint8_t* row) {
  const ByteTag tag;
  for (std::uint8_t* plane = row; plane < row + planes * steps.plane_bytes; plane += steps.plane_bytes) {
    for (std::size_t at = 0; at < steps.width; at += hn::Lanes(tag))
      hn::Store(hn::LoadU(tag, plane + at + steps.stride - 1), tag, plane + planes * steps.plane_bytes + at);
  }
}

template <std::size_t kPlanes>
void solve_in_turn(const Field& field, const Steps steps, std::span<Equation> equations) {
  for (const Equation& equation : equations) start_old_row(kPlanes, steps, equation.rows);
  for (std::uint32_t step = 0; step < steps.roots; step += steps.stride) {
    for (Equation& equation : equations) {
      std::uint8_t* row = equation.rows;
      const std::uint32_t erased = equation.erasures.size();
      if (step < erased) {  // Multiplies Λ by 1 + Xx.
        update(Multiplier<kPlanes>(field, equation.erasures[step]), false, steps, row);
        start_old_row(kPlanes, steps, row);
        continue;
      }
      const Element discrepancy = Planes{row, steps.plane_bytes, kPlanes}[0];
      const std::uint32_t log = field.log(discrepancy), length = equation.length, scale = equation.scale;
      const std::uint32_t grows =
          -static_cast<std::uint32_t>(2 * length <= step + erased) & -std::uint32_t{discrepancy != 0};
      equation.length ^= grows & (length ^ (step + 1 + erased - length));
      equation.scale ^= grows & (scale ^ (field.order() - log));
      update(Multiplier<kPlanes>(field, field.power(log + scale)), grows != 0, steps, row);
    }
  }
}

}  // namespace

void solve_kernel(const Field& field, const Steps& steps, std::span<Equation> equations) {
  (field.planes() == 1 ? solve_in_turn<1> : solve_in_turn<2>)(field, steps, equations);
}

}  // namespace noisewire::algebraic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::algebraic {

HWY_EXPORT(solve_kernel);

KeyEquations::KeyEquations(const Design& design, const Field& field, bool with_erasures)
    : field_(&field), narrow_binary_(design.binary() && design.first_root == 1), steps_{.roots = design.roots} {
  constexpr std::size_t kCacheBytes = 1 << 14, kMostFrames = 32;
  // A vector of zeros follows the widest row, to move down into it.
  const std::size_t widest = design.roots + (with_erasures ? design.roots : design.t()) + 1;
  steps_.plane_bytes = (divide_up(widest, kVectorBytes) + 1) * kVectorBytes;
  const std::size_t bytes = 2 * field.planes() * steps_.plane_bytes;
  equations_.resize(std::clamp<std::size_t>(kCacheBytes / bytes, 1, kMostFrames));
  std::uint8_t* rows = take_aligned(space_, equations_.size() * bytes);
  for (Equation& equation : equations_) equation.rows = std::exchange(rows, rows + bytes);
}

Planes KeyEquations::add(std::span<const Element> erasures) {
  Equation& equation = equations_[size_++];
  equation.erasures.assign(erasures.begin(), erasures.end());
  equation.length = erasures.size();
  equation.scale = 0;
  std::fill_n(equation.rows, field_->planes() * steps_.plane_bytes, 0);
  return row(equation);
}

void KeyEquations::solve() {
  const std::span<Equation> equations(equations_.data(), size_);
  std::size_t most_erased = 0;
  for (const Equation& equation : equations) most_erased = std::max(most_erased, equation.erasures.size());
  longest_ = (steps_.roots + most_erased) / 2;
  steps_.width = steps_.roots + longest_ + 1;
  steps_.stride = narrow_binary_ && most_erased == 0 ? 2 : 1;
  for (const Equation& equation : equations) row(equation).set(steps_.width - 1, field_->one());
  HWY_DYNAMIC_DISPATCH(solve_kernel)(*field_, steps_, equations);
}

KeyEquations::Solution KeyEquations::solution(std::size_t index) const {
  const Equation& equation = equations_[index];
  return {.length = equation.length,
          .locator = row(equation).from(longest_),
          .evaluator = row(equation),
          .correctable = 2 * equation.length <= steps_.roots + equation.erasures.size(),
          .all_ones = narrow_binary_ && equation.erasures.empty()};
}

}  // namespace noisewire::algebraic
#endif
