#pragma once

#include <array>

#include "common/codes/code.h"

namespace noisewire {

/// The posterior of each bit of a linear code, as a sum over its dual code (Hartmann and Rudolph). With r checks it
/// takes n + r 2^r steps a frame, in doubles, a frame to each lane. It owns its scratch space.
class DualSums {
 public:
  /// What the kernel works with.
  struct State {
    std::vector<std::uint32_t> columns;  ///< Of the parity-check matrix.
    std::size_t k = 0;                   ///< The data are the first k bits.
    std::size_t dual_words = 0;
    double unit = 0;                                   ///< That `tanh_of` was built for.
    std::array<double, 2 * Llrs::kMax + 1> tanh_of{};  ///< tanh(LLR / 2), from the value -kMax up.
    Buffer<double> scratch;
  };

  DualSums(std::vector<std::uint32_t> columns, std::size_t k);

  /// Writes the data, flags and (unless it is null) extrinsic LLRs of the listed frames. Frames so improbable that
  /// the sums cancel to rounding error are left out: it moves them to the front of the list, and returns their count.
  std::size_t decide(Llrs received, std::span<std::uint32_t> frames, const Decoded& out, std::int16_t* extrinsic);

 private:
  State state_;
};

}  // namespace noisewire
