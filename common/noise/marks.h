#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/bits/bits.h"

namespace noisewire {

/// The contents of a trace: a 1 for each error or loss, and a 0 for each success.
struct Marks {
  std::vector<std::uint8_t> bytes;  ///< Packed, with slack.
  std::size_t count = 0;

  ConstBits bits() const { return {bytes.data(), count}; }
};

/// Reads marks that stand one a line or in a row or, if `column` is not empty, under that heading in a table.
/// There is at least one. Throws BadInput, naming `file` and the line.
Marks read_marks(std::string_view text, std::string_view file, std::string_view column = {});

/// Each mark takes this many bytes in `write_marks`.
inline constexpr std::size_t kBytesPerMark = 2;

/// Writes marks one a line.
std::span<const std::uint8_t> write_marks(ConstBits marks, Buffer<std::uint8_t>& scratch);

}  // namespace noisewire
