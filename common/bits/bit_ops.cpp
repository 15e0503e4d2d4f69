#include "common/bits/bit_ops.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/bits/bit_ops.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::ScalableTag<std::uint64_t>;
using Words = hn::Vec<WordTag>;

HWY_INLINE Words load_words(const std::uint8_t* at) {
  return hn::LoadU(WordTag(), reinterpret_cast<const std::uint64_t*>(at));
}

HWY_INLINE void store_words(std::uint8_t* at, Words words) {
  hn::StoreU(words, WordTag(), reinterpret_cast<std::uint64_t*>(at));
}

/// The ones among `size` bits, given how to fetch a vector and a word of them at a byte offset.
template <typename VectorAt, typename WordAt>
HWY_INLINE std::uint64_t count_fetched(std::size_t size, VectorAt vector_at, WordAt word_at) {
  const std::size_t vector_bytes = 8 * hn::Lanes(WordTag());
  Words sums = hn::Zero(WordTag());
  std::size_t at = 0;
  for (; at + vector_bytes <= size / 8; at += vector_bytes) sums = hn::Add(sums, hn::PopulationCount(vector_at(at)));
  std::uint64_t ones = hn::GetLane(hn::SumOfLanes(WordTag(), sums));
  for (; at + 8 <= size / 8; at += 8) ones += hwy::PopCount(word_at(at));
  return ones + hwy::PopCount(word_at(at) & low_bits(size % 64));
}

std::uint64_t count_common_ones_kernel(ConstBits a, ConstBits b) {
  return count_fetched(
      a.size, [&](std::size_t at) HWY_ATTR { return hn::And(load_words(a.data + at), load_words(b.data + at)); },
      [&](std::size_t at) { return load_word(a.data + at) & load_word(b.data + at); });
}

std::uint64_t xor_bits_kernel(ConstBits a, ConstBits b, Bits out) {
  const auto vector_at = [=](std::size_t at) HWY_ATTR {
    const Words words = hn::Xor(load_words(a.data + at), load_words(b.data + at));
    store_words(out.data + at, words);
    return words;
  };
  const auto word_at = [=](std::size_t at) {
    const std::uint64_t word = load_word(a.data + at) ^ load_word(b.data + at);
    std::memcpy(out.data + at, &word, std::min(sizeof word, bytes_for(out.size) - at));
    return word;
  };
  return count_fetched(out.size, vector_at, word_at);
}

void count_ones_in_runs_kernel(ConstBits bits, std::size_t run_bits, std::span<std::uint32_t> counts) {
  for (std::size_t run = 0; run < counts.size(); ++run) {
    const std::size_t first = run * run_bits, size = std::min(run_bits, bits.size - first);
    if (size <= kMaxFieldBits) {
      counts[run] = hwy::PopCount(bits.from(first) & low_bits(size));
    } else {
      // From the start of its first byte, less what lies before it there.
      const ConstBits padded = bits.slice(first - first % 8, first % 8 + size);
      counts[run] = count_common_ones_kernel(padded, padded) - hwy::PopCount(padded.data[0] & low_bits(first % 8));
    }
  }
}

void copy_bits_kernel(ConstBits from, std::size_t from_first, std::size_t count, Bits to, std::size_t to_first) {
  const std::size_t lead = std::min(count, (8 - to_first % 8) % 8);
  if (lead > 0) BitWriter(to, to_first).put(from.from(from_first) & low_bits(lead), lead);
  const std::uint8_t* source = from.data + (from_first + lead) / 8;
  std::uint8_t* target = to.data + (to_first + lead) / 8;
  const int shift = static_cast<int>((from_first + lead) % 8);
  for (std::size_t at = 0; at < bytes_for(count - lead); at += 8 * hn::Lanes(WordTag())) {
    // The two loads overlap in seven bytes, and agree there.
    store_words(target + at, hn::Or(hn::ShiftRightSame(load_words(source + at), shift),
                                    hn::ShiftLeftSame(load_words(source + at + 1), 8 - shift)));
  }
}

void reverse_each_byte_kernel(std::span<std::uint8_t> bytes) {
  for (std::uint8_t& byte : bytes) {
    byte = (byte << 4) | (byte >> 4);
    byte = ((byte & 0x33) << 2) | ((byte >> 2) & 0x33);
    byte = ((byte & 0x55) << 1) | ((byte >> 1) & 0x55);
  }
}

void unpack_bits_kernel(ConstBits bits, std::span<std::uint8_t> plain) {
  const hn::ScalableTag<std::uint8_t> tag;
  std::size_t at = 0;
  for (; hn::Lanes(tag) >= 8 && at + hn::Lanes(tag) <= plain.size(); at += hn::Lanes(tag))
    hn::StoreU(hn::IfThenElseZero(hn::LoadMaskBits(tag, bits.data + at / 8), hn::Set(tag, 1)), tag, &plain[at]);
  for (; at < plain.size(); ++at) plain[at] = bits[at] ? 1 : 0;
}

void pack_bits_kernel(std::span<const std::uint8_t> plain, Bits bits) {
  const hn::ScalableTag<std::uint8_t> tag;
  std::size_t at = 0;
  for (; hn::Lanes(tag) >= 8 && at + hn::Lanes(tag) <= plain.size(); at += hn::Lanes(tag))
    hn::StoreMaskBits(tag, hn::Ne(hn::LoadU(tag, &plain[at]), hn::Zero(tag)), bits.data + at / 8);
  for (BitWriter writer(bits, at); at < plain.size(); ++at) writer.put(plain[at] != 0 ? 1 : 0, 1);
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(count_common_ones_kernel);
HWY_EXPORT(count_ones_in_runs_kernel);
HWY_EXPORT(xor_bits_kernel);
HWY_EXPORT(copy_bits_kernel);
HWY_EXPORT(reverse_each_byte_kernel);
HWY_EXPORT(unpack_bits_kernel);
HWY_EXPORT(pack_bits_kernel);

std::uint64_t count_ones(ConstBits bits) { return count_common_ones(bits, bits); }

std::uint64_t count_common_ones(ConstBits a, ConstBits b) {
  return HWY_DYNAMIC_DISPATCH(count_common_ones_kernel)(a, b);
}

void count_ones_in_runs(ConstBits bits, std::size_t run_bits, std::span<std::uint32_t> counts) {
  HWY_DYNAMIC_DISPATCH(count_ones_in_runs_kernel)(bits, run_bits, counts);
}

std::uint64_t xor_bits(ConstBits a, ConstBits b, Bits out) { return HWY_DYNAMIC_DISPATCH(xor_bits_kernel)(a, b, out); }

void copy_bits(ConstBits from, std::size_t from_first, std::size_t count, Bits to, std::size_t to_first) {
  HWY_DYNAMIC_DISPATCH(copy_bits_kernel)(from, from_first, count, to, to_first);
}

void reverse_each_byte(std::span<std::uint8_t> bytes) { HWY_DYNAMIC_DISPATCH(reverse_each_byte_kernel)(bytes); }

void unpack_bits(ConstBits bits, std::span<std::uint8_t> plain) {
  HWY_DYNAMIC_DISPATCH(unpack_bits_kernel)(bits, plain);
}

void pack_bits(std::span<const std::uint8_t> plain, Bits bits) { HWY_DYNAMIC_DISPATCH(pack_bits_kernel)(plain, bits); }

}  // namespace noisewire
#endif
