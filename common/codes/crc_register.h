#pragma once

#include <array>

#include "common/bits/bits.h"

namespace noisewire {

/// What defines a cyclic redundancy check on a stream of bits.
struct CrcRule {
  std::size_t bits = 0;          ///< 1 to 32.
  std::uint32_t polynomial = 0;  ///< As catalogues write it: without its leading term, and with x^0 lowest.
  bool inverted = false;         ///< Whether the register starts as all ones and ends inverted.
};

/// CRC-8/SMBUS, CRC-16/XMODEM, CRC-24/LTE-A or Ethernet's CRC-32, by its length.
CrcRule standard_crc(std::size_t bits);
/// CRC-32C.
inline constexpr CrcRule kCastagnoliCrc = {.bits = 32, .polynomial = 0x1EDC6F41, .inverted = true};

/// Computes a CRC over any run of packed bits, the first of which is the highest power of x. Immutable, and made in
/// microseconds.
class CrcRegister {
 public:
  explicit CrcRegister(const CrcRule& rule);

  std::size_t bits() const { return bits_; }

  /// The check bits of `count` bits from `first` on, in time order: ready for `BitWriter::put`. Those bits are also
  /// appended to `copy`, if there is one.
  std::uint32_t check_of(ConstBits data, std::size_t first, std::size_t count, BitWriter* copy = nullptr) const {
    const auto read = [&](std::size_t bits) {
      const std::uint64_t field = data.from(first) & low_bits(bits);
      if (copy != nullptr) copy->put(field, bits);
      return field;
    };
    std::uint64_t state = inversion_;
    for (; count >= kMaxFieldBits; first += kMaxFieldBits, count -= kMaxFieldBits)
      state = remainder_of(state ^ read(kMaxFieldBits));
    // Leading zeros leave a remainder as it is, so a short field is a whole one that starts late.
    return remainder_of((state ^ read(count)) << (kMaxFieldBits - count)) ^ (state >> count) ^ inversion_;
  }

  /// Whether those bits are followed by their check bits.
  bool passes(ConstBits frame, std::size_t first, std::size_t count, BitWriter* copy = nullptr) const {
    return check_of(frame, first, count, copy) == (frame.from(first + count) & low_bits(bits_));
  }

 private:
  /// Of the lowest `kMaxFieldBits` bits.
  std::uint32_t remainder_of(std::uint64_t field) const {
    std::uint32_t sum = 0;
#pragma GCC unroll 7
    for (std::size_t byte = 0; byte < of_byte_.size(); ++byte) sum ^= of_byte_[byte][(field >> (8 * byte)) & 0xFF];
    return sum;
  }

  std::size_t bits_;
  std::uint32_t inversion_;
  std::array<std::array<std::uint32_t, 256>, kMaxFieldBits / 8> of_byte_{};
};

}  // namespace noisewire
