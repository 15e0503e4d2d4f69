#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace noisewire {

/// HTML or SVG. Any text becomes markup by being escaped, so a file's name or contents cannot turn into tags.
/// Control characters other than tab and newline, and bytes that are not UTF-8, show as \xNN.
class Markup {
 public:
  Markup() = default;
  Markup(std::string_view text);
  Markup(const std::string& text) : Markup(std::string_view(text)) {}
  Markup(const char* text) : Markup(std::string_view(text)) {}

  /// Takes `source` as it is. Only for what the program itself wrote.
  static Markup verbatim(std::string source);

  const std::string& source() const { return source_; }

  Markup& operator+=(const Markup& more);
  friend Markup operator+(Markup first, const Markup& second) { return first += second; }

 private:
  std::string source_;
};

struct Attribute {
  Attribute(std::string_view key, std::string_view text);
  /// To two decimals, which is enough for a position in pixels.
  Attribute(std::string_view key, double number);

  std::string source;
};

/// <tag attributes>content</tag>
Markup element(std::string_view tag, const std::vector<Attribute>& attributes, const Markup& content);
/// <tag attributes/>, for SVG shapes and for HTML's void elements, such as img.
Markup element(std::string_view tag, const std::vector<Attribute>& attributes);

}  // namespace noisewire
