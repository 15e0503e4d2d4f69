#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace noisewire {

/// The entropy of a byte, given the `order` bytes before it.
struct ContextEntropy {
  std::uint64_t order = 0;
  double bits = 0;
  /// The share of bytes that followed their context only once. Unless it is small, `bits` is too low.
  double unseen_mass = 0;
};

/// Counts which byte follows which context, for up to 2^32 - 1 bytes, in 64 MiB at most.
class ContextCounts {
 public:
  /// `order` is 1 or 2.
  explicit ContextCounts(std::size_t order) : order_(order), rows_(std::size_t{1} << (8 * order)) {}

  /// Unless they follow on from the bytes before, the first ones only serve as context.
  void add(std::span<const std::uint8_t> bytes, bool follows_on);
  ContextEntropy entropy() const;

 private:
  using Row = std::array<std::uint32_t, 256>;

  std::size_t order_;
  std::vector<std::unique_ptr<Row>> rows_;  ///< Only for the contexts that occur.
  std::size_t context_ = 0;
};

}  // namespace noisewire
