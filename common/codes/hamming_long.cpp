#include <algorithm>
#include <numeric>

#include "common/bits/bit_ops.h"
#include "common/codes/hamming_hard.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/hamming_long.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using WordTag = hn::CappedTag<std::uint64_t, 8>;
using Words = hn::Vec<WordTag>;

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

HWY_INLINE Words words_from(ConstBits bits, std::size_t first) {
  const int shift = static_cast<int>(first % 8);
  const Words low = hn::LoadU(WordTag(), reinterpret_cast<const std::uint64_t*>(bits.data + first / 8));
  const Words high = hn::LoadU(WordTag(), reinterpret_cast<const std::uint64_t*>(bits.data + first / 8 + 1));
  return hn::Or(hn::ShiftRightSame(low, shift), hn::ShiftLeftSame(high, 8 - shift));
}

/// All ones in the lanes that hold an odd number of ones.
HWY_INLINE Words odd_lanes(Words words) {
  words = hn::Xor(words, hn::ShiftLeft<32>(words));
  words = hn::Xor(words, hn::ShiftLeft<16>(words));
  words = hn::Xor(words, hn::ShiftLeft<8>(words));
  words = hn::Xor(words, hn::ShiftLeft<4>(words));
  words = hn::Xor(words, hn::ShiftLeft<2>(words));
  words = hn::Xor(words, hn::ShiftLeft<1>(words));
  return hn::Sub(hn::Zero(WordTag()), hn::ShiftRight<63>(words));
}

HWY_INLINE std::uint64_t xor_of_lanes(Words words) {
  alignas(64) std::array<std::uint64_t, 8> lanes{};
  hn::Store(words, WordTag(), lanes.data());
  return std::reduce(lanes.begin(), lanes.end(), std::uint64_t{0}, std::bit_xor());
}

/// The checks, and then the overall parity bit, that belong after the data at bit `first`.
HWY_INLINE std::uint64_t checks_of(ConstBits bits, std::size_t first, std::size_t m) {
  // Between two powers of two the labels run on, so a word of data shares all but the lowest six digits.
  const WordTag tag;
  const Words lane_labels = hn::ShiftLeft<6>(hn::Iota(tag, 0));
  Words word_sums = hn::Zero(tag), label_sums = hn::Zero(tag);
  for (std::size_t power = 64; power < std::size_t{1} << m; power *= 2) {
    const std::size_t start = first + HammingLayout::data_bit(power + 1) - 1;
    // The power of two itself labels a check, and a short run does not fill a vector.
    Words not_data = hn::Or(hn::IfThenElseZero(hn::FirstN(tag, 1), hn::Set(tag, 1)),
                            hn::VecFromMask(tag, hn::Not(hn::FirstN(tag, std::min<std::size_t>(8, power / 64)))));
    for (std::size_t done = 0; done < power; done += 64 * hn::Lanes(tag), not_data = hn::Zero(tag)) {
      const Words some = hn::AndNot(not_data, words_from(bits, start + done));
      word_sums = hn::Xor(word_sums, some);
      label_sums = hn::Xor(label_sums, hn::And(odd_lanes(some), hn::Or(lane_labels, hn::Set(tag, power + done))));
    }
  }
  const std::uint64_t words = xor_of_lanes(word_sums);
  std::uint64_t checks = xor_of_lanes(label_sums);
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
