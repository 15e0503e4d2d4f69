#pragma once

#include "common/codes/polar/layout.h"

namespace noisewire::polar {

inline constexpr std::size_t kMaxList = 256;

/// Successive cancellation that follows several paths through the tree, one frame at a time.
class ListDecoder {
 public:
  /// A guess at the inputs so far.
  struct Path {
    /// The magnitudes of the LLRs that it has gone against, summed. The likeliest path has the least.
    std::int64_t penalty;
    // These concern the node that was decoded last.
    std::uint64_t word;     ///< Its codeword, if that fits.
    std::uint32_t origin;   ///< The path, of those that entered the node, from which this one descends.
    std::uint32_t weakest;  ///< In a leaf with a parity check, the bit that mends the parity.
  };

  explicit ListDecoder(const Layout& layout) : layout_(layout) {}

  /// The codewords of the `list` paths that survive, or of all if the code has fewer, likeliest first. They are valid
  /// until the next call.
  std::span<const std::uint64_t* const> decode(const std::int16_t* llrs, std::size_t list);

 private:
  const Layout& layout_;
  Buffer<std::int16_t> llrs_;
  Buffer<std::uint64_t> words_;
  Buffer<Path> paths_;
  std::vector<const std::uint64_t*> ranked_;
};

}  // namespace noisewire::polar
