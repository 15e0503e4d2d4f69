#pragma once

// What the readers of text that users type or save have in common. How a line parts into cells is each format's own.

#include <algorithm>
#include <string_view>

#include "common/support/errors.h"

namespace noisewire {

/// Spreadsheets and some editors start a file of UTF-8 with this.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

/// Throws BadInput for UTF-16, which PowerShell and a spreadsheet's "Unicode text" are.
inline std::string_view utf8_text(std::string_view text, std::string_view name) {
  if (text.substr(0, 4).find('\0') != std::string_view::npos)
    throw BadInput("{} is not UTF-8 text; save it as that", name);
  return without_byte_order_mark(text);
}

constexpr bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

/// `text` without any of the characters of `edges` at either end.
constexpr std::string_view trimmed(std::string_view text, std::string_view edges) {
  text.remove_prefix(std::min(text.find_first_not_of(edges), text.size()));
  return text.substr(0, text.find_last_not_of(edges) + 1);
}

}  // namespace noisewire
