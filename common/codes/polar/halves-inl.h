// The steps that both decoders take at a node of the tree. A node's codeword is (a + b, b), where a and b are those of
// its first and second child. Highway includes this once per target, hence the unusual guard.
#if defined(NOISEWIRE_POLAR_HALVES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NOISEWIRE_POLAR_HALVES_INL_H
#undef NOISEWIRE_POLAR_HALVES_INL_H
#else
#define NOISEWIRE_POLAR_HALVES_INL_H
#endif

#include <hwy/highway.h>

#include "common/codes/polar/layout.h"

HWY_BEFORE_NAMESPACE();
namespace noisewire::polar::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Each step takes `kCount` LLRs, at most a word's worth, from each half of the node.

template <std::size_t kCount>
using LlrTag = hn::CappedTag<std::int16_t, kCount>;

/// The LLRs of a, by the min-sum rule: the product of the two signs, and the lesser magnitude.
template <std::size_t kCount>
HWY_INLINE void weigh_first(const std::int16_t* llrs, std::size_t half, std::int16_t* out) {
  const LlrTag<kCount> tag;
  for (std::size_t at = 0; at < kCount; at += hn::Lanes(tag)) {
    const auto sum = hn::LoadU(tag, llrs + at), second = hn::LoadU(tag, llrs + half + at);
    hn::StoreU(hn::Max(hn::Min(sum, second), hn::SaturatedSub(hn::Zero(tag), hn::Max(sum, second))), tag, out + at);
  }
}

/// The LLRs of b, once a is known to be `first`.
template <std::size_t kCount>
HWY_INLINE void weigh_second(const std::int16_t* llrs, std::size_t half, std::uint64_t first, std::int16_t* out) {
  const LlrTag<kCount> tag;
  for (std::size_t at = 0; at < kCount; at += hn::Lanes(tag)) {
    const auto sum = hn::LoadU(tag, llrs + at), second = hn::LoadU(tag, llrs + half + at);
    const std::uint64_t bits = first >> at;
    const auto ones = hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&bits));
    hn::StoreU(hn::IfThenElse(ones, hn::SaturatedSub(second, sum), hn::SaturatedAdd(second, sum)), tag, out + at);
  }
}

/// The likelier value of each bit on its own.
template <std::size_t kCount>
HWY_INLINE std::uint64_t signs_of(const std::int16_t* llrs) {
  const LlrTag<kCount> tag;
  std::uint64_t word = 0;
  for (std::size_t at = 0; at < kCount; at += hn::Lanes(tag)) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, hn::Lt(hn::LoadU(tag, llrs + at), hn::Zero(tag)), reinterpret_cast<std::uint8_t*>(&bits));
    word |= bits << at;
  }
  return word;
}

// The same for halves of whole words.

HWY_INLINE void weigh_first_words(const std::int16_t* llrs, std::size_t half, std::int16_t* out) {
  for (std::size_t at = 0; at < half; at += kWordBits) weigh_first<kWordBits>(llrs + at, half, out + at);
}

HWY_INLINE void weigh_second_words(const std::int16_t* llrs, std::size_t half, const std::uint64_t* first,
                                   std::int16_t* out) {
  for (std::size_t at = 0; at < half; at += kWordBits) weigh_second<kWordBits>(llrs + at, half, *first++, out + at);
}

}  // namespace noisewire::polar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
