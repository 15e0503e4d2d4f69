#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace noisewire {

/// Names a stream of random numbers. Keys form a tree (seed, point, purpose, batch), so any thread or process can
/// reach any stream without drawing the ones before it.
class Key {
 public:
  explicit Key(std::uint64_t seed) : words_{seed, 0} {}

  Key child(std::uint64_t number) const;
  Key child(std::string_view name) const;

  /// Four random words for each index, independent of the children's: one block of Philox4x64-10.
  std::array<std::uint64_t, 4> block(std::uint64_t index) const;

  bool operator==(const Key&) const = default;

 private:
  Key(std::uint64_t first, std::uint64_t second) : words_{first, second} {}

  std::array<std::uint64_t, 2> words_;
};

}  // namespace noisewire
