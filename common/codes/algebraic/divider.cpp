#include "common/codes/algebraic/divider.h"

#include <algorithm>
#include <array>

#include "common/bits/aligned.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/algebraic/divider.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::algebraic::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

/// Moves a remainder on by `step_bits` bits of data. Rows of 8 words stand for all that are that long or longer.
template <std::size_t kWords, std::size_t kDigitBits>
HWY_INLINE void step(const std::uint64_t* HWY_RESTRICT rows, std::size_t row_words, int step_bits, std::uint64_t data,
                     std::uint64_t* HWY_RESTRICT remainder) {
  const hn::CappedTag<std::uint64_t, kWords> tag;
  const std::size_t words = kWords < 8 ? kWords : row_words;
  const std::uint64_t leaving = (remainder[0] ^ data) & low_bits(step_bits);
  for (std::size_t at = 0; at < words; at += hn::Lanes(tag)) {
    auto sum = hn::ShiftRightSame(hn::Load(tag, remainder + at), step_bits);
    if (kWords > 1) sum = hn::Or(sum, hn::ShiftLeftSame(hn::LoadU(tag, remainder + at + 1), 64 - step_bits));
    HWY_UNROLL(14)
    for (std::size_t digit = 0; digit < kMaxFieldBits / kDigitBits; ++digit) {
      const std::size_t value = leaving >> digit * kDigitBits & low_bits(kDigitBits);
      sum = hn::Xor(sum, hn::Load(tag, rows + (digit << kDigitBits) * words + value * words + at));
    }
    hn::Store(sum, tag, remainder + at);
  }
}

template <std::size_t kWords, std::size_t kDigitBits>
void divide_in_turn(Divider::Sizes sizes, const std::uint64_t* rows, ConstBits frames, std::size_t first,
                    std::size_t stride, std::size_t count, std::uint64_t* remainders, std::size_t remainder_stride) {
  std::fill_n(remainders, count * remainder_stride, 0);
  // Zeros before the data change no remainder, so they fill up the first step.
  std::size_t zeros = (sizes.step_bits - sizes.data_bits % sizes.step_bits) % sizes.step_bits;
  for (std::size_t done = 0; done < sizes.data_bits; done += sizes.step_bits - zeros, zeros = 0) {
    for (std::size_t frame = 0; frame < count; ++frame) {
      step<kWords, kDigitBits>(rows, sizes.row_words, sizes.step_bits,
                               frames.from(first + frame * stride + done) << zeros,
                               remainders + frame * remainder_stride);
    }
  }
}

}  // namespace

void divide_kernel(Divider::Sizes sizes, const std::uint64_t* rows, ConstBits frames, std::size_t first,
                   std::size_t stride, std::size_t count, std::uint64_t* remainders, std::size_t remainder_stride) {
  constexpr std::array kByWidth = {divide_in_turn<1, 8>, divide_in_turn<2, 8>, divide_in_turn<4, 8>,
                                   divide_in_turn<8, 8>};
  const auto divide = sizes.digit_bits == 4 ? divide_in_turn<8, 4>
                                            : kByWidth[std::countr_zero(std::min<std::size_t>(sizes.row_words, 8))];
  divide(sizes, rows, frames, first, stride, count, remainders, remainder_stride);
}

}  // namespace noisewire::algebraic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::algebraic {
namespace {

constexpr std::size_t kMaxByteTableBytes = 1 << 19;

Divider::Sizes sizes_of(const Design& design) {
  const std::size_t words = divide_up(design.parity_bits(), 64);
  const std::size_t row_words = words < 8 ? std::bit_ceil(words) : 8 * divide_up(words, 8);
  return {.data_bits = design.shape().k,
          .parity_bits = design.parity_bits(),
          .step_bits = kMaxFieldBits / design.symbol_bits * design.symbol_bits,
          .row_words = row_words,
          .digit_bits = LinearMap::table_bytes(kMaxFieldBits, 8, row_words) <= kMaxByteTableBytes ? 8U : 4U};
}

/// What each bit that leaves the remainder in a step adds to it.
LinearMap feedback_of(const Design& design, const Field& field, const Divider::Sizes& sizes) {
  const auto times = [&](Element a, Element b) -> Element { return design.binary() ? a & b : field.multiply(a, b); };
  const std::vector<Element> taps = generator(design, field);
  std::vector<Element> parity = taps;  // Of a symbol 1, which moves from the step's last place to its first.
  BitBuffer space;
  return {kMaxFieldBits, sizes.digit_bits, sizes.row_words, [&](std::size_t bit, std::span<std::uint64_t> image) {
            if (bit >= sizes.step_bits) return;
            const Bits packed = space.take(sizes.parity_bits);
            BitWriter writer(packed);
            for (const Element x : parity) writer.put(times(x, 1U << bit % design.symbol_bits), design.symbol_bits);
            std::memcpy(image.data(), packed.data, packed.bytes().size());
            if (bit % design.symbol_bits != 0) return;
            const Element leaving = parity[0];
            for (std::size_t i = 0; i < taps.size(); ++i)
              parity[i] = times(leaving, taps[i]) ^ (i + 1 < taps.size() ? parity[i + 1] : 0);
          }};
}

}  // namespace

HWY_EXPORT(divide_kernel);

Divider::Divider(const Design& design, const Field& field)
    : sizes_(sizes_of(design)), feedback_(feedback_of(design, field, sizes_)) {}

Divider::Remainders::Remainders(const Divider& divider)
    : bits_(divider.sizes_.parity_bits),
      stride_(divider.sizes_.row_words + std::min<std::size_t>(divider.sizes_.row_words, 8)),
      words_(take_aligned(space_, kFrames * stride_)) {}

void Divider::divide(ConstBits frames, std::size_t first, std::size_t stride, std::size_t count,
                     Remainders& out) const {
  HWY_DYNAMIC_DISPATCH(divide_kernel)(sizes_, feedback_.rows(), frames, first, stride, count, out.words_, out.stride_);
}

}  // namespace noisewire::algebraic
#endif
