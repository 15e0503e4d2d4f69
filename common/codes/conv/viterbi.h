#pragma once

#include <algorithm>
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

  /// The butterflies whose decisions fill a word of 16 bits.
  static constexpr std::size_t kMostInWord = 8;

  /// Where a state's decision for the first lane lies among the words of a step.
  struct Place {
    std::uint16_t offset = 0, bit = 0;
  };

  /// Of a butterfly's two branches to its lower state, and then of the others.
  using Outputs = std::array<std::uint8_t, 4>;

  /// States 2j and 2j + 1 both lead to j and j + states / 2, and the four branches make butterfly j. Butterflies are
  /// sorted into runs of equal length whose branches have the same outputs, and so the same metrics.
  struct Butterflies {
    std::size_t run_length() const { return members.size() / outputs.size(); }
    std::size_t in_word() const { return std::min(members.size(), kMostInWord); }
    std::size_t words() const { return members.size() / in_word(); }

    std::vector<Outputs> outputs;        ///< For each run.
    std::vector<std::uint32_t> members;  ///< Each j, times the count of lanes.
    std::vector<Place> places;           ///< For each state.
  };

  explicit Viterbi(const Trellis& trellis);

  static std::size_t lanes();

  void search(const Stretches& stretches);
  /// The inputs along a lane's path, but for those in its last state.
  ConstBits inputs(std::size_t lane) const;

 private:
  const Trellis* trellis_;
  Butterflies butterflies_;
  Buffer<std::uint16_t> decisions_;
  Buffer<std::uint8_t> input_space_;
  ConstBits first_inputs_;
};

}  // namespace noisewire::conv
