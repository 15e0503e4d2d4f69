#include "common/codes/algebraic/linear_map.h"

#include <algorithm>

#include "common/bits/aligned.h"

namespace noisewire::algebraic {

LinearMap::LinearMap(std::size_t input_bits, std::size_t digit_bits, std::size_t row_words,
                     const std::function<void(std::size_t, std::span<std::uint64_t>)>& image_of_bit)
    : rows_(take_aligned(space_, table_bytes(input_bits, digit_bits, row_words) / sizeof *rows_)) {
  const auto row = [&](std::size_t digit, std::size_t value) {
    return std::span(rows_ + ((digit << digit_bits) + value) * row_words, row_words);
  };
  for (std::size_t bit = input_bits; bit-- > 0;) image_of_bit(bit, row(bit / digit_bits, 1U << bit % digit_bits));
  for (std::size_t digit = 0; digit * digit_bits < input_bits; ++digit) {
    for (std::size_t value = 3; value < 1U << digit_bits; ++value) {
      const std::size_t top = std::bit_floor(value);
      std::ranges::transform(row(digit, top), row(digit, value - top), row(digit, value).begin(), std::bit_xor());
    }
  }
}

}  // namespace noisewire::algebraic
