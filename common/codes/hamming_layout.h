#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace noisewire {

/// A frame is k data bits, m checks and, if extended, a bit that makes the whole even. Each of the first 2^m - 1 bits
/// has its own label of m binary digits, and the labels of a codeword's ones add up to zero. Check i has the label
/// 2^i. The data take the other numbers in rising order, but for the first four, which are in MacKay's.
struct HammingLayout {
  std::size_t m = 3;
  bool extended = false;

  constexpr std::size_t k() const { return (std::size_t{1} << m) - 1 - m; }
  constexpr std::size_t n() const { return k() + m + (extended ? 1 : 0); }

  static constexpr bool labels_data(std::size_t label) { return (label & (label - 1)) != 0; }
  static constexpr std::size_t data_bit(std::size_t label) {
    constexpr std::array<std::size_t, 8> kFirstFour = {0, 0, 0, 1, 0, 0, 3, 2};
    return label < 8 ? kFirstFour[label] : label - 1 - std::bit_width(label);
  }

  /// The columns of the parity-check matrix: each bit's label and, if extended, a one above it.
  std::vector<std::uint32_t> columns() const {
    const std::uint32_t overall = extended ? 1U << m : 0;
    std::vector<std::uint32_t> all(n(), overall);
    for (std::uint32_t label = 1; label < 1U << m; ++label)
      all[labels_data(label) ? data_bit(label) : k() + std::countr_zero(label)] |= label;
    return all;
  }
};

}  // namespace noisewire
