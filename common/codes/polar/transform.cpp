#include "common/codes/polar/transform.h"

#include "common/codes/polar/layout.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/polar/transform.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::polar::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

constexpr std::size_t kMostLanes = 8;
using WordTag = hn::CappedTag<std::uint64_t, kMostLanes>;

// A stage adds the second half of each block to its first half. Stages may come in any order.

/// The stages whose halves have `kHalf` bits or fewer.
template <int kHalf>
HWY_INLINE hn::Vec<WordTag> add_within_words(hn::Vec<WordTag> words, std::size_t n) {
  if constexpr (kHalf > 1) words = add_within_words<kHalf / 2>(words, n);
  const auto first_halves = hn::Set(WordTag(), ~std::uint64_t{0} / ((std::uint64_t{1} << kHalf) + 1));
  return kHalf < n ? hn::Xor(words, hn::And(hn::ShiftRight<kHalf>(words), first_halves)) : words;
}

/// The stages whose halves have `half` words or more, with vectors that widen as the halves do.
template <std::size_t kLanes>
HWY_INLINE void add_across_words(std::span<std::uint64_t> words, std::size_t n, std::size_t half) {
  if (half * kWordBits >= n) return;
  const hn::CappedTag<std::uint64_t, kLanes> tag;
  for (std::size_t done = 0; done < words.size() / 2; done += hn::Lanes(tag)) {
    std::uint64_t* const at = words.data() + done + (done & ~(half - 1));
    hn::StoreU(hn::Xor(hn::LoadU(tag, at), hn::LoadU(tag, at + half)), tag, at);
  }
  if constexpr (kLanes < kMostLanes) add_across_words<2 * kLanes>(words, n, 2 * half);
}

void transform(std::span<std::uint64_t> words, std::size_t n) {
  for (std::size_t at = 0; at < words.size(); at += hn::Lanes(WordTag()))
    hn::StoreU(add_within_words<kWordBits / 2>(hn::LoadU(WordTag(), &words[at]), n), WordTag(), &words[at]);
  add_across_words<1>(words, n, 1);
  for (std::size_t half = 2 * kMostLanes; half * kWordBits < n; half *= 2) add_across_words<kMostLanes>(words, n, half);
}

}  // namespace

void transform_twice_kernel(std::span<std::uint64_t> words, std::size_t n, const std::uint64_t* kept) {
  transform(words, n);
  for (std::uint64_t& word : words) word &= *kept++;
  transform(words, n);
}

}  // namespace noisewire::polar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::polar {

HWY_EXPORT(transform_twice_kernel);

void transform_twice(std::span<std::uint64_t> words, std::size_t n, const std::uint64_t* kept) {
  HWY_DYNAMIC_DISPATCH(transform_twice_kernel)(words, n, kept);
}

}  // namespace noisewire::polar
#endif
