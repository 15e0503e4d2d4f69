#pragma once

#include <array>

#include "common/bits/bits.h"
#include "common/codes/conv/trellis.h"

namespace noisewire::conv {

/// Finds the likeliest paths through several stretches of trellis at once, one in each lane of a vector. The
/// arithmetic is exact and lanes never meet, so a path does not depend on how many there are.
class Viterbi {
 public:
  static constexpr std::size_t kMaxLanes = 32;

  /// Stretches that begin where the puncturing's period does.
  struct Stretches {
    std::size_t steps = 0;
    const std::int16_t* llrs = nullptr;  ///< For each bit sent, a value for each lane.
    std::uint32_t from_zero = 0;         ///< The lanes that are known to start in state zero.
    std::uint32_t to_zero = 0;           ///< Those known to end there.
  };

  /// States 2j and 2j + 1 both lead to j and j + states / 2, and the four branches make butterfly j. Butterflies are
  /// sorted into groups of equal size whose branches have the same outputs, and so the same metrics.
  struct Butterflies {
    std::vector<std::array<std::uint8_t, 4>> outputs;  ///< For each group: the two branches to j, then the others.
    std::vector<std::uint32_t> members;
  };

  explicit Viterbi(const Trellis& trellis);

  static std::size_t lanes();

  void search(const Stretches& stretches);
  /// The inputs along a lane's path, but for those in its last state.
  ConstBits inputs(std::size_t lane) const;

 private:
  const Trellis* trellis_;
  Butterflies butterflies_;
  Buffer<std::uint32_t> decisions_;
  Buffer<std::uint8_t> input_space_;
  ConstBits first_inputs_;
};

}  // namespace noisewire::conv
