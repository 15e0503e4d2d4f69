#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace noisewire {

/// `text` as one line that a terminal shows rather than obeys: control characters become \xNN.
std::string printable(std::string_view text);

/// Whether a byte of UTF-8 is other than the first of its character.
constexpr bool continues_character(std::uint8_t byte) { return (byte & 0xC0) == 0x80; }

/// The columns of the terminal that a descriptor leads to, if it does.
std::optional<std::size_t> terminal_width(int descriptor);

/// The null-ended array that `exec` takes. It points into `words`.
std::vector<char*> argv_of(std::vector<std::string>& words);

}  // namespace noisewire
