#include "common/spec/cells.h"

#include <algorithm>
#include <array>
#include <string>

#include "common/spec/numbers.h"
#include "common/spec/spec.h"

namespace noisewire {
namespace {

/// #REF! and #NAME? have other names in other languages, but the same form.
bool starts_spreadsheet_error(std::string_view text) {
  if (!text.starts_with('#')) return false;
  const std::string_view name = text.substr(0, text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1));
  const std::string_view rest = text.substr(name.size());
  return name == "#N/A" || name == "#NV" || (name.size() > 1 && (rest.starts_with('!') || rest.starts_with('?')));
}

}  // namespace

std::optional<double> number_in(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  return parse_real(text);
}

std::optional<bool> bit_in(std::string_view cell) {
  if (cell == "0" || cell == "1") return cell == "1";
  const std::string word = normal_name(cell);
  if (word == "true" || word == "false") return word == "true";
  const std::optional<double> value = word.find_first_of(".,e") == 1 ? number_in(word) : std::nullopt;
  return value == 0.0 || value == 1.0 ? std::optional(value == 1.0) : std::nullopt;
}

bool is_missing_value(std::string_view cell) {
  constexpr std::array kWords = {"nan", "na", "n/a", "null", "none", "inf", "infinity"};
  return starts_spreadsheet_error(cell) || std::ranges::count(kWords, normal_name(cell)) > 0;
}

bool starts_comment(std::string_view text) { return text.starts_with('#') && !starts_spreadsheet_error(text); }

bool starts_title(std::string_view word) {
  const auto first = static_cast<unsigned char>(word.empty() ? 0 : normal_name(word.substr(0, 1))[0]);
  // These bytes start the letters of other alphabets in UTF-8. Signs, such as the minus, come after them.
  const bool is_letter = (first >= 'a' && first <= 'z') || (first >= 0xC3 && first <= 0xE1);
  return is_letter && !bit_in(word) && !is_missing_value(word);
}

}  // namespace noisewire
