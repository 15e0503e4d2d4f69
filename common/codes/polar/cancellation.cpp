#include "common/codes/polar/cancellation.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/polar/cancellation.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

#include "common/codes/polar/halves-inl.h"

HWY_BEFORE_NAMESPACE();
namespace noisewire::polar::HWY_NAMESPACE {
namespace {

/// Walks the tree, short of the nodes whose inputs are all frozen or all free. A node covers `size` inputs from `first`
/// on, and has that many LLRs for each frame. Interleaved frames thus look like one frame with wider leaves.
struct Walk {
  /// The codeword of a node that has `kCount` LLRs, and a free input.
  template <std::size_t kCount>
  HWY_INLINE std::uint64_t decode_word(const std::int16_t* llrs, std::size_t first, std::size_t size) const {
    if constexpr (kCount > 1)
      if (layout.free_in(first, size) < size) return split_word<kCount / 2>(llrs, first, size / 2);
    return signs_of<kCount>(llrs);
  }

  template <std::size_t kHalf>
  std::uint64_t split_word(const std::int16_t* llrs, std::size_t first, std::size_t child_size) const {
    std::int16_t* const child = scratch + kHalf;
    std::uint64_t a = 0;
    if (layout.free_in(first, child_size) > 0) {
      weigh_first<kHalf>(llrs, kHalf, child);
      a = decode_word<kHalf>(child, first, child_size);
    }
    weigh_second<kHalf>(llrs, kHalf, a, child);
    const std::uint64_t b = decode_word<kHalf>(child, first + child_size, child_size);
    return (a ^ b) | b << kHalf;
  }

  /// The same for a node of whole words.
  void decode_words(const std::int16_t* llrs, std::size_t first, std::size_t size, std::uint64_t* out) const {
    const std::size_t count = size * frames, half = count / 2, half_words = half / kWordBits;
    if (count == kWordBits) {
      *out = decode_word<kWordBits>(llrs, first, size);
      return;
    }
    if (layout.free_in(first, size) == size) {
      for (std::size_t at = 0; at < count; at += kWordBits) *out++ = signs_of<kWordBits>(llrs + at);
      return;
    }
    std::int16_t* const child = scratch + half;
    if (layout.free_in(first, size / 2) > 0) {
      weigh_first_words(llrs, half, child);
      decode_words(child, first, size / 2, out);
    } else {
      std::fill_n(out, half_words, 0);
    }
    weigh_second_words(llrs, half, out, child);
    decode_words(child, first + size / 2, size / 2, out + half_words);
    for (std::size_t word = 0; word < half_words; ++word) out[word] ^= out[half_words + word];
  }

  template <std::size_t kCount = kWordBits / 2>
  std::uint64_t decode_short_root(const std::int16_t* llrs) const {
    if constexpr (kCount > kMinLength)
      if (layout.n() * frames < kCount) return decode_short_root<kCount / 2>(llrs);
    return decode_word<kCount>(llrs, 0, layout.n());
  }

  const Layout& layout;
  std::size_t frames;
  std::int16_t* scratch;  ///< A node with c LLRs keeps them from element c on.
};

}  // namespace

void cancel_successively_kernel(const Layout& layout, std::size_t frames, const std::int16_t* llrs,
                                std::int16_t* scratch, std::uint64_t* codewords) {
  const Walk walk{layout, frames, scratch};
  if (layout.n() * frames < kWordBits) {
    *codewords = walk.decode_short_root(llrs);
  } else {
    walk.decode_words(llrs, 0, layout.n(), codewords);
  }
}

}  // namespace noisewire::polar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::polar {

HWY_EXPORT(cancel_successively_kernel);

void cancel_successively(const Layout& layout, std::size_t frames, const std::int16_t* llrs, std::int16_t* scratch,
                         std::uint64_t* codewords) {
  HWY_DYNAMIC_DISPATCH(cancel_successively_kernel)(layout, frames, llrs, scratch, codewords);
}

}  // namespace noisewire::polar
#endif
