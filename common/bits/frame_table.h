#pragma once

#include <functional>
#include <variant>

#include "common/bits/bits.h"

namespace noisewire {

/// Applies a function of one short frame to a whole batch, by looking up several frames at a time.
class FrameTable {
 public:
  static constexpr std::size_t kMaxInputBits = 16;
  using Function = std::function<std::uint64_t(std::uint64_t frame)>;

  static constexpr bool fits(std::size_t in_bits, std::size_t out_bits) {
    return in_bits <= kMaxInputBits && out_bits <= kMaxFieldBits;
  }

  /// Frames are integers whose least significant bit is first in time. The sizes must fit.
  FrameTable(std::size_t in_bits, std::size_t out_bits, const Function& function);

  void apply(ConstBits in, Bits out) const;

 private:
  std::size_t key_bits_, entry_bits_;
  /// The narrowest entries that will do, so that the table stays in the first-level cache.
  std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<std::uint64_t>> entries_;
};

}  // namespace noisewire
