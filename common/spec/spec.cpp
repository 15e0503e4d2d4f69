#include "common/spec/spec.h"

#include <algorithm>

#include "common/spec/quoting.h"
#include "common/support/errors.h"
#include "common/support/lines.h"

namespace noisewire {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

bool is_letter(char letter) { return lower(letter) >= 'a' && lower(letter) <= 'z'; }

std::string_view after_spaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(kSpaces), text.size()));
}

/// What follows the name or the key that `text` starts with, if it starts with one.
std::optional<std::string_view> after_name(std::string_view text) {
  text = after_spaces(text);
  if (text.empty() || !is_letter(text[0])) return std::nullopt;
  const auto in_name = [](char letter) {
    return is_letter(letter) || std::string_view("0123456789-_ ").find(letter) != std::string_view::npos;
  };
  return text.substr(std::ranges::find_if_not(text, in_name) - text.begin());
}

/// A comma ends a value, and so does a plus before a name, which leaves `1e+3` whole.
bool ends_value(std::string_view rest) {
  return rest[0] == ',' || (rest[0] == '+' && (after_spaces(rest.substr(1)).empty() || after_name(rest.substr(1))));
}

/// A path ends only before `,key=` or before whole links, so that `H+v2,final.alist` needs no quotes.
bool ends_path(std::string_view rest) {
  if (rest[0] == ',')
    return after_spaces(rest.substr(1)).empty() || after_name(rest.substr(1)).value_or("").starts_with('=');
  while (rest.starts_with('+')) {
    rest = after_name(rest.substr(1)).value_or("not a name");
    if (rest.empty() || rest[0] == ':') return true;
  }
  return false;
}

std::string_view up_to(bool (*ends)(std::string_view), std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && !ends(text.substr(size))) ++size;
  return text.substr(0, size);
}

bool has_extension(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  return dot != std::string_view::npos && after_name(path.substr(dot + 1)) == "";
}

/// Takes `key=value` or `value` off the front of `text`.
Spec::Setting take_setting(std::string_view& text) {
  Spec::Setting setting;
  if (const auto rest = after_name(text); rest && rest->starts_with('=')) {
    setting.key = normal_name(text.substr(0, text.size() - rest->size()));
    text = after_spaces(rest->substr(1));
  }
  if (const auto quoted = take_quoted(text)) {
    setting.value = *quoted;
    text = after_spaces(text);
    if (!text.empty() && !ends_value(text)) throw BadInput("'{}' follows a quoted value; put it in the quotes", text);
    return setting;
  }
  const std::string_view path = up_to(ends_path, text);
  const bool is_path = setting.key == "file" || (setting.key.empty() && has_extension(path));
  const std::string_view value = is_path ? path : up_to(ends_value, text);
  setting.value = trimmed(value, kSpaces);
  text.remove_prefix(value.size());
  return setting;
}

/// Takes a link off the front of `text`, up to the plus that starts the next.
Spec take_link(std::string_view& text) {
  const std::string_view name = text.substr(0, text.find_first_of(":+"));
  Spec spec{.name = normal_name(name)};
  text.remove_prefix(name.size());
  while (!text.empty() && text[0] != '+') {
    text = after_spaces(text.substr(1));
    if (!text.empty() && !ends_value(text)) spec.settings.push_back(take_setting(text));
  }
  return spec;
}

}  // namespace

std::string normal_name(std::string_view text) {
  std::string name;
  for (const char letter : text)
    if (kSpaces.find(letter) == std::string_view::npos) name += lower(letter);
  return name;
}

std::vector<Spec> parse_chain(std::string_view text) {
  if (text.size() > kMaxSpecLength) throw BadInput("a spec may have {} characters at most", kMaxSpecLength);
  std::vector<Spec> chain;
  for (std::string_view rest = text;; rest.remove_prefix(1)) {
    chain.push_back(take_link(rest));
    if (chain.back().name.empty()) throw BadInput("'{}' lacks a name; write name:key=value,key=value", text);
    if (rest.empty()) return chain;
  }
}

std::string without_paths(std::string_view text) {
  if (text.find("digest=") == std::string_view::npos) return std::string(text);
  std::vector<Spec> chain = parse_chain(text);
  for (Spec& spec : chain) std::erase_if(spec.settings, [](const Spec::Setting& each) { return each.key == "file"; });
  return format_chain(chain);
}

std::string format_chain(const std::vector<Spec>& chain) {
  std::string text;
  for (const Spec& spec : chain) {
    text += (text.empty() ? "" : "+") + spec.name;
    char mark = ':';
    for (const auto& [key, value] : spec.settings) {
      text += std::exchange(mark, ',') + (key.empty() ? "" : key + "=") + quoted_if_needed(value);
    }
  }
  return text;
}

}  // namespace noisewire
