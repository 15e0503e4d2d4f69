#include "common/spec/spec.h"

#include <algorithm>

#include "common/support/errors.h"
#include "common/support/lines.h"

namespace noisewire {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

/// Splits at each `mark` outside quotes. A plus splits only before a name, so that `1e+3` stays whole.
std::vector<std::string_view> split(std::string_view text, char mark) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (quote != 0) {
      if (text[at] == quote) quote = 0;
    } else if (text[at] == '"' || text[at] == '\'') {
      quote = text[at];
    } else if (text[at] == mark) {
      const std::string_view rest = trimmed(text.substr(at + 1), kSpaces);
      if (mark == '+' && !rest.empty() && (lower(rest[0]) < 'a' || lower(rest[0]) > 'z')) continue;
      parts.push_back(text.substr(start, at - start));
      start = at + 1;
    }
  }
  if (quote != 0) throw BadInput("'{}' has a quote that is not closed", text);
  parts.push_back(text.substr(start));
  return parts;
}

Spec::Setting parse_setting(std::string_view text) {
  Spec::Setting setting;
  if (const std::size_t equals = text.find_first_of("=\"'"); equals != std::string_view::npos && text[equals] == '=') {
    setting.key = normal_name(text.substr(0, equals));
    text.remove_prefix(equals + 1);
  }
  text = trimmed(text, kSpaces);
  if (text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0])
    text = text.substr(1, text.size() - 2);
  setting.value = text;
  return setting;
}

Spec parse_spec(std::string_view text) {
  const std::size_t colon = text.find(':');
  Spec spec{.name = normal_name(text.substr(0, colon))};
  if (colon == std::string_view::npos) return spec;
  for (const std::string_view setting : split(text.substr(colon + 1), ','))
    if (!trimmed(setting, kSpaces).empty()) spec.settings.push_back(parse_setting(setting));
  return spec;
}

std::string quoted_if_needed(const std::string& value) {
  if (value.find('"') != std::string::npos) return "'" + value + "'";
  return value.find_first_of(",+=' ") == std::string::npos ? value : '"' + value + '"';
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
  for (const std::string_view link : split(text, '+')) {
    chain.push_back(parse_spec(link));
    if (chain.back().name.empty()) throw BadInput("'{}' lacks a name; write name:key=value,key=value", text);
  }
  return chain;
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
