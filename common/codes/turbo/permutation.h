#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace noisewire::turbo {

inline constexpr std::size_t kMinInfoBits = 40, kMaxInfoBits = std::size_t{1} << 20;
inline constexpr std::size_t kMaxWindows = 32;

/// Element i is the information bit that the second encoder takes at step i.
std::vector<std::uint32_t> permutation(std::size_t k);

/// How a frame is cut into equal windows, which are worked on side by side.
struct Windows {
  std::size_t count = 1;    ///< A power of two.
  std::size_t length = 0;   ///< Even.
  std::size_t padding = 0;  ///< Zeros imagined before the frame to fill the windows. They leave an encoder at rest.

  explicit Windows(std::size_t k);
  std::size_t total() const { return count * length; }
};

using Swap = std::pair<std::uint32_t, std::uint32_t>;

/// The permutation of a padded frame, in the form that vectors can follow.
struct WindowedPermutation {
  /// Steps at one offset in every window take their bits from one offset in every window. Which window they take from
  /// is a polynomial in their own, and those of two offsets differ only in the constant and linear terms.
  std::vector<std::uint32_t> sources;
  /// Steps that then trade bits, in this order, so that padding meets padding.
  std::vector<Swap> swaps;
};

WindowedPermutation windowed_permutation(std::size_t k);

}  // namespace noisewire::turbo
