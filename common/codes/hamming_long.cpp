#include "common/bits/bit_ops.h"
#include "common/codes/hamming_hard.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/hamming_long.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

// No vectors here: newer targets bring an instruction that counts ones.
HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace {

/// Of the labels below 64, those with each binary digit set: as places among the data bits, and as places in a word.
struct DigitMasks {
  std::array<std::uint64_t, 6> of_data{}, of_word{};
};

constexpr DigitMasks kDigitMasks = [] {
  DigitMasks masks;
  for (std::size_t digit = 0; digit < 6; ++digit) {
    for (std::uint64_t label = 0; label < 64; ++label) {
      masks.of_word[digit] |= ((label >> digit) & 1) << label;
      if (HammingLayout::labels_data(label))
        masks.of_data[digit] |= ((label >> digit) & 1) << HammingLayout::data_bit(label);
    }
  }
  return masks;
}();

HWY_INLINE std::uint64_t parity(std::uint64_t word) { return __builtin_parityll(word); }

/// The checks, and then the overall parity bit, that belong after the data at bit `first`.
HWY_INLINE std::uint64_t checks_of(ConstBits bits, std::size_t first, std::size_t m) {
  // Between two powers of two the labels run on, so a word of data shares all but the lowest six digits.
  std::uint64_t words = 0, checks = 0;
  for (std::size_t power = 64; power < std::size_t{1} << m; power *= 2) {
    const std::size_t start = first + HammingLayout::data_bit(power + 1) - 1, shift = start % 8;
    const std::uint8_t* at = bits.data + start / 8;
    std::uint64_t is_data = ~std::uint64_t{1};
    for (std::size_t label = power; label < 2 * power; label += 64, at += 8, is_data = ~std::uint64_t{0}) {
      const std::uint64_t word = ((load_word(at) >> shift) | (load_word(at + 1) << (8 - shift))) & is_data;
      words ^= word;
      checks ^= label * parity(word);
    }
  }
  const std::uint64_t head = bits.from(first) & low_bits(HammingLayout{6}.k());
  for (std::size_t digit = 0; digit < 6; ++digit)
    checks |= parity((head & kDigitMasks.of_data[digit]) ^ (words & kDigitMasks.of_word[digit])) << digit;
  return checks | (parity(head ^ words ^ checks) << m);
}

}  // namespace

void encode_long_hamming_kernel(HammingLayout layout, ConstBits info, Bits coded) {
  const std::size_t k = layout.k(), n = layout.n();
  for (std::size_t frame = 0; frame < info.size / k; ++frame) {
    copy_bits(info, frame * k, k, coded, frame * n);
    const std::uint64_t checks = checks_of(info, frame * k, layout.m);
    BitWriter(coded, frame * n + k).put(checks & low_bits(n - k), n - k);
  }
}

void decode_long_hamming_kernel(HammingLayout layout, ConstBits received, Decoded& out) {
  const std::size_t k = layout.k(), n = layout.n();
  for (std::size_t frame = 0; frame < received.size / n; ++frame) {
    copy_bits(received, frame * n, k, out.info, frame * k);
    const std::uint64_t failed = checks_of(received, frame * n, layout.m) ^ received.from(frame * n + k);
    const std::uint64_t syndrome = failed & low_bits(layout.m);
    if (layout.extended && syndrome != 0 && parity(failed & low_bits(n - k)) == 0) {
      out.flags.flip(frame);
    } else if (HammingLayout::labels_data(syndrome)) {
      out.info.flip(frame * k + HammingLayout::data_bit(syndrome));
    }
  }
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(encode_long_hamming_kernel);
HWY_EXPORT(decode_long_hamming_kernel);

void encode_long_hamming(HammingLayout layout, ConstBits info, Bits coded) {
  HWY_DYNAMIC_DISPATCH(encode_long_hamming_kernel)(layout, info, coded);
}

void decode_long_hamming(HammingLayout layout, ConstBits received, Decoded& out) {
  HWY_DYNAMIC_DISPATCH(decode_long_hamming_kernel)(layout, received, out);
}

}  // namespace noisewire
#endif
