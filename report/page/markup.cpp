#include "report/page/markup.h"

#include <array>
#include <bit>
#include <cmath>

#include "common/support/format.h"

namespace noisewire {
namespace {

/// The length in bytes of the character that starts `text`, or 0 if it is malformed, a control or not allowed in XML.
std::size_t showable_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) return (first >= 0x20 && first != 0x7F) || first == '\t' || first == '\n' ? 1 : 0;

  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code = first & (0x7FU >> length);
  for (const unsigned char next : text.substr(1, length - 1)) {
    if (next >> 6 != 2) return 0;
    code = code << 6 | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 5> kLeast = {0, 0, 0xA0, 0x800, 0x10000};  // Below: overlong, or a control.
  const auto within = [code](char32_t low, char32_t high) { return code >= low && code <= high; };
  const bool reorders_text = within(0x202A, 0x202E) || within(0x2066, 0x2069);
  const bool no_character = within(0xD800, 0xDFFF) || within(0xFFFE, 0xFFFF);
  return within(kLeast[length], 0x10FFFF) && !reorders_text && !no_character ? length : 0;
}

std::string_view entity_for(std::string_view character) {
  if (character == "&") return "&amp;";
  if (character == "<") return "&lt;";
  if (character == ">") return "&gt;";
  if (character == "\"") return "&quot;";
  return character;
}

std::string opening(std::string_view tag, const std::vector<Attribute>& attributes) {
  std::string source = fmt::format("<{}", tag);
  for (const Attribute& attribute : attributes) source += attribute.source;
  return source;
}

}  // namespace

Markup::Markup(std::string_view text) {
  while (!text.empty()) {
    if (const std::size_t length = showable_length(text)) {
      source_ += entity_for(text.substr(0, length));
      text.remove_prefix(length);
    } else {
      source_ += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
      text.remove_prefix(1);
    }
  }
}

Markup Markup::verbatim(std::string source) {
  Markup markup;
  markup.source_ = std::move(source);
  return markup;
}

Markup& Markup::operator+=(const Markup& more) {
  source_ += more.source_;
  return *this;
}

Attribute::Attribute(std::string_view key, std::string_view text)
    : source(fmt::format(" {}=\"{}\"", key, Markup(text).source())) {}

Attribute::Attribute(std::string_view key, double number)
    : source(fmt::format(" {}=\"{}\"", key, std::round(100 * number) / 100)) {}

Markup element(std::string_view tag, const std::vector<Attribute>& attributes, const Markup& content) {
  return Markup::verbatim(fmt::format("{}>{}</{}>", opening(tag, attributes), content.source(), tag));
}

Markup element(std::string_view tag, const std::vector<Attribute>& attributes) {
  return Markup::verbatim(opening(tag, attributes) + "/>");
}

}  // namespace noisewire
