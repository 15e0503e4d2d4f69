#pragma once

#include <array>
#include <cstddef>

namespace noisewire::turbo {

inline constexpr std::size_t kStates = 8;
/// Steps after which an encoder that is fed zeros repeats itself.
inline constexpr std::size_t kPeriod = 7;
/// Steps that bring an encoder back to rest. Each sends its input and its parity.
inline constexpr std::size_t kTailSteps = 3;
inline constexpr std::size_t kTailBitsEach = 2 * kTailSteps, kTailBits = 2 * kTailBitsEach;

/// The recursive (13,15) encoder. Each bit position of `Word` is an encoder of its own.
template <typename Word>
struct Registers {
  Word newest = 0, middle = 0, oldest = 0;

  /// The input that shifts a zero in.
  constexpr Word feedback() const { return middle ^ oldest; }
  /// Returns the parity.
  constexpr Word shift(Word input) {
    const Word entering = input ^ feedback(), parity = entering ^ newest ^ oldest;
    *this = {entering, newest, middle};
    return parity;
  }
  /// The state of one encoder, as a number below `kStates`.
  constexpr unsigned state(std::size_t position = 0) const {
    return (newest >> position & 1) << 2 | (middle >> position & 1) << 1 | (oldest >> position & 1);
  }
  /// Puts an encoder that is at rest into a state.
  constexpr void start(Word state, std::size_t position = 0) {
    newest |= (state >> 2) << position;
    middle |= (state >> 1 & 1) << position;
    oldest |= (state & 1) << position;
  }
};

/// One edge of the trellis.
struct Branch {
  unsigned to, parity;
};

/// By state, then input.
inline constexpr auto kBranches = [] {
  std::array<std::array<Branch, 2>, kStates> branches{};
  for (unsigned from = 0; from < kStates; ++from) {
    for (const unsigned input : {0, 1}) {
      Registers<unsigned> registers;
      registers.start(from);
      const unsigned parity = registers.shift(input);
      branches[from][input] = {registers.state(), parity};
    }
  }
  return branches;
}();

}  // namespace noisewire::turbo
