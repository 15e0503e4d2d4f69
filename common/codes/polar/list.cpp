#include "common/codes/polar/list.h"

#include <algorithm>
#include <array>

#include "common/bits/aligned.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/polar/list.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

#include "common/codes/polar/halves-inl.h"

HWY_BEFORE_NAMESPACE();
namespace noisewire::polar::HWY_NAMESPACE {
namespace {

using Path = ListDecoder::Path;

/// A bit of a leaf as one number, which sorts by the magnitude of its LLR and then by its place.
using Rank = std::uint32_t;
constexpr Rank rank_of(std::int16_t llr, Rank place) { return (llr < 0 ? -llr : llr) * kWordBits + place; }
constexpr std::int64_t magnitude_of(Rank rank) { return rank / kWordBits; }
constexpr std::uint64_t bit_of(Rank rank) { return std::uint64_t{1} << (rank % kWordBits); }

// Compilers turn these two loops into vector code.

/// The least rank from `least` up.
template <std::size_t kSize>
HWY_INLINE Rank weakest_from(const std::int16_t* llrs, Rank least) {
  Rank excess = ~Rank{0};
  for (Rank at = 0; at < kSize; ++at) excess = std::min(excess, rank_of(llrs[at], at) - least);
  return least + excess;
}

struct Penalties {
  int of_zeros = 0, of_ones = 0;
};
template <std::size_t kSize>
HWY_INLINE Penalties penalties_of(const std::int16_t* llrs) {
  int against_zeros = 0, sum = 0;
  for (std::size_t at = 0; at < kSize; ++at) {
    against_zeros -= std::min<std::int16_t>(llrs[at], 0);
    sum += llrs[at];
  }
  return {against_zeros, against_zeros + sum};
}

/// Walks the tree with all paths in step. The LLRs of a node's paths lie end to end, and are never copied when paths
/// fork: each path finds its own through its origin.
class ListWalk {
 public:
  ListWalk(const Layout& layout, std::size_t list, Path* paths, std::int16_t* llrs, std::uint64_t* words)
      : layout_(layout), list_(list), paths_(paths), llrs_(llrs), words_(words) {
    paths_[0] = {};
  }

  std::size_t count() const { return count_; }

  /// Decodes the node of `size` inputs from `first` on. Path p's codeword goes to `out + p * stride`.
  void decode_words(const std::int16_t* llrs, std::size_t first, std::size_t size, std::uint64_t* out,
                    std::size_t stride) {
    if (size <= kWordBits) {
      decode_word_of_size<kWordBits>(llrs, first, size);
      for (std::size_t p = 0; p < count_; ++p) out[p * stride] = paths_[p].word;
      return;
    }
    const std::size_t half = size / 2, words = half / kWordBits;
    std::int16_t* const child = llrs_ + half * list_;
    std::uint64_t* const firsts = words_ + words * list_;
    for (std::size_t p = 0; p < count_; ++p) weigh_first_words(llrs + p * size, half, child + p * half);
    decode_words(child, first, half, firsts, words);

    std::array<std::uint32_t, kMaxList> origins;
    for (std::size_t p = 0; p < count_; ++p) {
      origins[p] = paths_[p].origin;
      weigh_second_words(llrs + origins[p] * size, half, firsts + p * words, child + p * half);
    }
    decode_words(child, first + half, half, out + words, stride);

    for (std::size_t p = 0; p < count_; ++p, out += stride) {
      const std::uint64_t* const a = firsts + paths_[p].origin * words;
      for (std::size_t word = 0; word < words; ++word) out[word] = a[word] ^ out[words + word];
      paths_[p].origin = origins[paths_[p].origin];
    }
  }

 private:
  template <std::size_t kSize>
  HWY_INLINE void decode_word_of_size(const std::int16_t* llrs, std::size_t first, std::size_t size) {
    if constexpr (kSize > kMinLength)
      if (size < kSize) return decode_word_of_size<kSize / 2>(llrs, first, size);
    decode_word<kSize>(llrs, first);
  }

  /// The count of its free inputs tells a leaf's kind: a lone free input is the last, and a lone frozen one the first.
  template <std::size_t kSize>
  HWY_NOINLINE void decode_word(const std::int16_t* llrs, std::size_t first) {
    const std::size_t free = layout_.free_in(first, kSize);
    if (free <= 1) return decode_repetition<kSize>(llrs, free == 1);
    if (free >= kSize - 1) return decode_by_signs<kSize>(llrs, free < kSize);
    if constexpr (kSize > 2) split_word<kSize / 2>(llrs, first);
  }

  template <std::size_t kHalf>
  HWY_INLINE void split_word(const std::int16_t* llrs, std::size_t first) {
    std::int16_t* const child = llrs_ + kHalf * list_;
    for (std::size_t p = 0, count = count_; p < count; ++p)
      weigh_first<kHalf>(llrs + p * 2 * kHalf, kHalf, child + p * kHalf);
    decode_word<kHalf>(child, first);

    std::array<std::uint32_t, kMaxList> origins, firsts;
    for (std::size_t p = 0, count = count_; p < count; ++p) {
      origins[p] = paths_[p].origin;
      firsts[p] = paths_[p].word;
      weigh_second<kHalf>(llrs + origins[p] * 2 * kHalf, kHalf, firsts[p], child + p * kHalf);
    }
    decode_word<kHalf>(child, first + kHalf);

    for (Path& path : std::span(paths_, count_)) {
      path.word = (firsts[path.origin] ^ path.word) | path.word << kHalf;
      path.origin = origins[path.origin];
    }
  }

  /// A leaf whose codeword is all zeros or, if it has a free input, all ones.
  template <std::size_t kSize>
  HWY_INLINE void decode_repetition(const std::int16_t* llrs, bool free) {
    constexpr std::uint64_t kOnes = ~std::uint64_t{0} >> (kWordBits - kSize);
    for (std::uint32_t p = 0, count = count_; p < count; ++p) {
      const auto [of_zeros, of_ones] = penalties_of<kSize>(llrs + p * kSize);
      const std::int64_t before = paths_[p].penalty;
      const bool ones = free & (of_ones < of_zeros);
      paths_[p] = {before + (ones ? of_ones : of_zeros), ones * kOnes, p};
      forks_[p] = {before + std::max(of_zeros, of_ones), kOnes};
    }
    if (free) admit_forks();
  }

  /// A leaf that allows any word, or any of even weight. Paths start from the likeliest, and fork on their weakest bit,
  /// then on the next weakest, for as long as a fork survives.
  template <std::size_t kSize>
  HWY_INLINE void decode_by_signs(const std::int16_t* llrs, bool even) {
    std::array<Rank, kMaxList> next;
    std::array<std::uint64_t, kMaxList> signs;
    const std::size_t entered = count_;
    for (std::uint32_t p = 0; p < entered; ++p) {
      signs[p] = signs_of<kSize>(llrs + p * kSize);
      next[p] = weakest_from<kSize>(llrs + p * kSize, 0);
      const bool mends = even & (std::popcount(signs[p]) % 2 == 1);
      paths_[p] = {paths_[p].penalty + mends * magnitude_of(next[p]), signs[p] ^ mends * bit_of(next[p]), p, next[p]};
    }
    for (std::size_t tried = even ? 1 : 0; tried < kSize; ++tried) {
      if (tried > 0)
        for (std::size_t p = 0; p < entered; ++p) next[p] = weakest_from<kSize>(llrs + p * kSize, next[p] + 1);
      for (std::size_t p = 0, count = count_; p < count; ++p) {
        const Path& path = paths_[p];
        Fork fork = {path.penalty + magnitude_of(next[path.origin]), bit_of(next[path.origin])};
        if (even) {
          const std::int64_t mended = std::popcount((path.word ^ signs[path.origin]) & bit_of(path.weakest));
          fork = {fork.penalty + (1 - 2 * mended) * magnitude_of(path.weakest), fork.flips | bit_of(path.weakest)};
        }
        forks_[p] = fork;
      }
      if (!admit_forks()) return;
    }
  }

  /// Keeps the best of the paths and their forks; false if no fork is among them. No fork is better than its path, so
  /// one whose path has just lost its place fails too.
  HWY_NOINLINE bool admit_forks() {
    const std::size_t offered = count_, unopposed = std::min(offered, list_ - offered);
    for (std::size_t p = 0; p < unopposed; ++p) take_fork(p, count_++);
    bool admitted = unopposed > 0;
    Worst worst = find_worst();
    for (std::size_t p = unopposed; p < offered; ++p) {
      if (forks_[p].penalty >= worst.penalty) continue;
      take_fork(p, worst.place);
      worst = find_worst();
      admitted = true;
    }
    return admitted;
  }

  HWY_INLINE void take_fork(std::size_t from, std::size_t to) {
    const Path& path = paths_[from];
    paths_[to] = {forks_[from].penalty, path.word ^ forks_[from].flips, path.origin, path.weakest};
  }

  struct Worst {
    std::int64_t penalty;
    std::size_t place;
  };
  HWY_INLINE Worst find_worst() const {
    std::uint64_t most = 0;
    for (std::size_t p = 0; p < count_; ++p) most = std::max<std::uint64_t>(most, paths_[p].penalty * kMaxList + p);
    return {static_cast<std::int64_t>(most / kMaxList), most % kMaxList};
  }

  /// What a path would become with some bits of its word flipped.
  struct Fork {
    std::int64_t penalty;
    std::uint64_t flips;
  };

  const Layout& layout_;
  std::size_t list_, count_ = 1;
  Path* paths_;
  std::int16_t* llrs_;    ///< A node of size s keeps its LLRs from element s * list_ on.
  std::uint64_t* words_;  ///< A first child of w words keeps its codewords from element w * list_ on.
  std::array<Fork, kMaxList> forks_;
};

}  // namespace

std::size_t follow_paths_kernel(const Layout& layout, const std::int16_t* received, std::span<Path> paths,
                                std::int16_t* llrs, std::uint64_t* words, std::size_t frame_words) {
  ListWalk walk(layout, paths.size(), paths.data(), llrs, words);
  walk.decode_words(received, 0, layout.n(), words + frame_words * paths.size(), frame_words);
  return walk.count();
}

}  // namespace noisewire::polar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::polar {

HWY_EXPORT(follow_paths_kernel);

std::span<const std::uint64_t* const> ListDecoder::decode(const std::int16_t* llrs, std::size_t list) {
  const std::size_t frame_words = divide_up(layout_.n(), kWordBits);
  const std::span<Path> paths = paths_.take(list);
  std::uint64_t* const words = take_aligned(words_, 2 * frame_words * list);
  const std::size_t count = HWY_DYNAMIC_DISPATCH(follow_paths_kernel)(
      layout_, llrs, paths, take_aligned(llrs_, layout_.n() * list), words, frame_words);

  std::array<std::uint64_t, kMaxList> order;
  for (std::size_t p = 0; p < count; ++p) order[p] = paths[p].penalty * kMaxList + p;
  std::sort(order.begin(), order.begin() + count);
  ranked_.resize(count);
  for (std::size_t at = 0; at < count; ++at) ranked_[at] = words + (list + order[at] % kMaxList) * frame_words;
  return ranked_;
}

}  // namespace noisewire::polar
#endif
