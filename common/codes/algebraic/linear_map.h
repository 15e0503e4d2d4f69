#pragma once

#include <functional>

#include "common/bits/bits.h"

namespace noisewire::algebraic {

/// A map that is linear over GF(2), as tables: an image is the XOR of a row for each digit of the input.
class LinearMap {
 public:
  /// `image_of_bit` writes the image of each input bit, from the last to the first, over zeros.
  LinearMap(std::size_t input_bits, std::size_t digit_bits, std::size_t row_words,
            const std::function<void(std::size_t bit, std::span<std::uint64_t> image)>& image_of_bit);
  LinearMap(LinearMap&&) = default;

  static std::size_t table_bytes(std::size_t input_bits, std::size_t digit_bits, std::size_t row_words) {
    return (divide_up(input_bits, digit_bits) << digit_bits) * row_words * sizeof(std::uint64_t);
  }

  /// The row for a value of a digit is number `(digit << digit_bits) + value`.
  const std::uint64_t* rows() const { return rows_; }

 private:
  Buffer<std::uint64_t> space_;
  std::uint64_t* rows_;
};

}  // namespace noisewire::algebraic
