#include "common/codes/crc_register.h"

#include "common/support/errors.h"

namespace noisewire {

CrcRule standard_crc(std::size_t bits) {
  for (const CrcRule rule : {CrcRule{8, 0x07}, {16, 0x1021}, {24, 0x864CFB}, {32, 0x04C11DB7, true}})
    if (rule.bits == bits) return rule;
  throw BadInput("there is no CRC of {} bits; choose 8, 16, 24 or 32", bits);
}

CrcRegister::CrcRegister(const CrcRule& rule) : bits_(rule.bits), inversion_(rule.inverted ? low_bits(rule.bits) : 0) {
  // Packed bits put the earliest lowest, so the register holds its highest power of x in bit 0.
  std::uint32_t feedback = 0;
  for (std::size_t power = 0; power < bits_; ++power) feedback = 2 * feedback + ((rule.polynomial >> power) & 1);

  std::uint32_t of_bit = feedback;
  for (std::size_t at = kMaxFieldBits; at-- > 0; of_bit = (of_bit >> 1) ^ ((of_bit & 1) * feedback)) {
    auto& table = of_byte_[at / 8];
    const std::size_t bit = std::size_t{1} << (at % 8);
    for (std::size_t higher = 0; higher < table.size(); higher += 2 * bit) table[higher + bit] = table[higher] ^ of_bit;
  }
}

}  // namespace noisewire
