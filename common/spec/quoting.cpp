#include "common/spec/quoting.h"

#include "common/support/errors.h"

namespace noisewire {

std::optional<std::string> take_quoted(std::string_view& text) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return std::nullopt;
  const char quote = text[0];
  std::string value;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == quote) {
      if (!text.substr(at + 1).starts_with(quote)) {
        text.remove_prefix(at + 1);
        return value;
      }
      ++at;
    }
    value += text[at];
  }
  throw BadInput("the quote that starts {} is not closed", text);
}

std::string quoted_if_needed(const std::string& value) {
  if (value.find_first_of(",+='\" \t\r\n") == std::string::npos) return value;
  const char quote = value.find('"') == std::string::npos ? '"' : '\'';
  std::string text(1, quote);
  for (const char letter : value) text.append(letter == quote ? 2 : 1, letter);
  return text + quote;
}

}  // namespace noisewire
