#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "common/random/key.h"

namespace noisewire {

/// Random bytes in bulk: sixteen xoshiro256++ generators (Blackman and Vigna) that take turns a word at a time.
/// SplitMix64 spreads one block of Philox over their states. The count is fixed, so the bytes are the same on every
/// processor.
class Generator {
 public:
  static constexpr std::size_t kStreams = 16;
  static constexpr std::size_t kStepBytes = 8 * kStreams;

  explicit Generator(const Key& key);

  /// Writes whole steps, so `out` needs slack unless its size is a multiple of `kStepBytes`.
  void fill(std::span<std::uint8_t> out);
  template <typename T>
  void fill_items(std::span<T> out) {
    fill({reinterpret_cast<std::uint8_t*>(out.data()), out.size_bytes()});
  }

 private:
  /// Word w of stream s is at w * kStreams + s.
  std::array<std::uint64_t, 4 * kStreams> state_;
};

/// Random numbers one at a time.
class Dice {
 public:
  explicit Dice(const Key& key) : generator_(key) {}

  std::uint64_t word() {
    if (used_ == words_.size()) {
      generator_.fill_items<std::uint64_t>(words_);
      used_ = 0;
    }
    return words_[used_++];
  }
  /// Uniform in [0, 1).
  double uniform() { return static_cast<double>(word() >> 11) * 0x1p-53; }
  /// Uniform below `limit`, to within limit / 2^64.
  std::uint64_t below(std::uint64_t limit) { return (static_cast<__uint128_t>(word()) * limit) >> 64; }

 private:
  Generator generator_;
  std::array<std::uint64_t, 4 * Generator::kStreams> words_{};
  std::size_t used_ = words_.size();
};

}  // namespace noisewire
