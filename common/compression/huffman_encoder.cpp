#include "common/compression/huffman_encoder.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/compression/huffman_encoder.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

// The kernel is scalar, and is dispatched for the sake of BMI2's shifts.
HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {

/// Appends fields, most significant bit first.
class CodewordWriter {
 public:
  explicit CodewordWriter(std::uint8_t* out) : at_(out) {}

  /// `count` is from 1 to `kMaxFieldBits`.
  HWY_INLINE void put(std::uint64_t field, std::size_t count) {
    recent_ = (recent_ << count) | field;
    held_ += count;
    store_word(at_, __builtin_bswap64(recent_ << (-held_ % 64)));
    at_ += held_ / 8;
    held_ %= 8;
  }

  HWY_INLINE void put_each(const HuffmanEncodeTables& tables, std::span<const std::uint8_t> bytes) {
    for (const std::uint8_t byte : bytes) {
      const std::uint32_t entry = tables.singles[byte];
      if (entry % 256 > kMaxFieldBits) fail_on_unfitted(byte);
      put(entry >> 8, entry % 256);
    }
  }

  std::size_t bits_since(const std::uint8_t* start) const { return 8 * (at_ - start) + held_; }

 private:
  std::uint8_t* at_;
  std::uint64_t recent_ = 0;
  std::size_t held_ = 0;
};

/// Joins the codewords of several pairs and writes them as one field; or, if they do not fit, one by one.
template <std::size_t kPairsPerWord>
HWY_INLINE std::size_t encode_pairs(const HuffmanEncodeTables& tables, std::span<const std::uint8_t> plain,
                                    std::uint8_t* out) {
  constexpr std::size_t kStep = 2 * kPairsPerWord;
  const std::uint32_t* pairs = tables.pairs.data();
  const std::uint8_t* const steps_end = plain.data() + plain.size() - plain.size() % kStep;
  CodewordWriter writer(out);
  for (const std::uint8_t* at = plain.data(); at != steps_end; at += kStep) {
    std::uint64_t field = 0;
    std::uint8_t count = 0;
#pragma GCC unroll 4
    for (std::size_t pair = 0; pair < kPairsPerWord; ++pair) {
      std::uint16_t bytes = 0;
      std::memcpy(&bytes, at + 2 * pair, sizeof bytes);
      const std::uint64_t entry = pairs[bytes];
      field = (field << (entry % 64)) | (entry >> 8);
      count += entry;
    }
    if (HWY_LIKELY(count <= kMaxFieldBits)) {
      writer.put(field, count);
    } else {
      writer.put_each(tables, {at, kStep});
    }
  }
  writer.put_each(tables, {steps_end, plain.size() % kStep});
  return writer.bits_since(out);
}

std::size_t huffman_encode_kernel(const HuffmanEncodeTables& tables, std::span<const std::uint8_t> plain,
                                  std::uint8_t* out) {
  return tables.four_pairs_fit ? encode_pairs<4>(tables, plain, out) : encode_pairs<3>(tables, plain, out);
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(huffman_encode_kernel);

HuffmanEncodeTables::HuffmanEncodeTables(const CodeLengths& lengths) : pairs(256 * 256) {
  constexpr std::uint32_t kMissing = kMaxFieldBits + 1;
  const std::vector<Codeword> codewords = canonical_codewords(lengths);
  for (std::size_t byte = 0; byte < 256; ++byte)
    singles[byte] = lengths[byte] > 0 ? (codewords[byte].bits << 8) | lengths[byte] : kMissing;
  double mean_length = 0;  // A codeword of n bits is used about once in 2^n bytes.
  for (const std::uint8_t length : lengths) mean_length += std::ldexp(length, -length);
  four_pairs_fit = mean_length < 5;

  for (std::size_t second = 0; second < 256; ++second) {
    const std::uint32_t tail = singles[second], shift = tail % 32;
    for (std::size_t first = 0; first < 256; ++first) {
      const std::uint32_t head = singles[first], length = head % 256;
      const std::uint32_t both = ((head - length) << shift) + length + tail;
      pairs[256 * second + first] = length + tail % 256 <= kMaxCodewordBits ? both : kMissing;
    }
  }
}

std::size_t huffman_encode(const HuffmanEncodeTables& tables, std::span<const std::uint8_t> plain, std::uint8_t* out) {
  return HWY_DYNAMIC_DISPATCH(huffman_encode_kernel)(tables, plain, out);
}

}  // namespace noisewire
#endif
