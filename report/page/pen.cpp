#include "report/page/pen.h"

#include <algorithm>
#include <array>

#include "common/support/format.h"
#include "common/support/text.h"

namespace noisewire {
namespace {

struct Colour {
  std::string_view light, dark;
};

// Okabe and Ito's colours, which stay apart under each kind of colour-blindness, lightened for a dark page.
constexpr std::array<Colour, 7> kColours = {{{"#0072b2", "#4ba3e3"},
                                             {"#d55e00", "#f5803a"},
                                             {"#009e73", "#2fc79b"},
                                             {"#cc79a7", "#e39cc4"},
                                             {"#e69f00", "#f0d442"},
                                             {"#56b4e9", "#b0e0fb"},
                                             {"#1c2128", "#f0f3f6"}}};
constexpr Colour kGreyColour = {"#6a737d", "#9aa4af"};

// One shape fewer than there are colours, so that 42 series go by before a pair comes back.
constexpr std::array<std::string_view, 6> kShapes = {
    "m-3.8 0a3.8 3.8 0 1 0 7.6 0a3.8 3.8 0 1 0-7.6 0z",             // Circle.
    "m-3.4-3.4h6.8v6.8h-6.8z",                                      // Square.
    "m0-4.8 4.4 7.6h-8.8z",                                         // Triangle.
    "m0-4.8 4.4 4.8-4.4 4.8-4.4-4.8z",                              // Diamond.
    "m-1.3-4.5h2.6v3.2h3.2v2.6h-3.2v3.2h-2.6v-3.2h-3.2v-2.6h3.2z",  // Cross.
    "m-4-4h8l-8 8h8z"};                                             // Hourglass.

/// In ems.
double width_of(char byte) {
  const auto among = [byte](std::string_view group) { return group.find(byte) != std::string_view::npos; };
  if (continues_character(byte)) return 0;
  if (among(" ,.:;/()'fijlrtI")) return 0.38;
  if (among("mwMW%@&") || (byte & 0x80) != 0) return 1;
  if (among("=+<>#^~") || (byte >= 'A' && byte <= 'Z')) return 0.82;
  return byte < ' ' ? 2.3 : 0.64;  // A control character shows as \xNN.
}

}  // namespace

double text_width(std::string_view text) {
  double ems = 0;
  for (const char byte : text) ems += width_of(byte);
  return ems * kFontSize;
}

std::vector<std::string> wrap(std::string_view text, double width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::size_t fits = 1;
    while (fits < text.size() && text_width(text.substr(0, fits + 1)) <= width) ++fits;
    const std::size_t last_break = text.substr(0, fits).find_last_of(" ,+");
    if (fits < text.size() && last_break != std::string_view::npos) fits = last_break + 1;
    lines.emplace_back(text.substr(0, fits));
    text.remove_prefix(fits);
  }
  return lines;
}

Markup in_colour(int colour, const Markup& shapes) {
  if (colour == kGrey) return element("g", {{"class", "grey"}, {"color", kGreyColour.light}}, shapes);
  const std::size_t index = colour % kColours.size();
  return element("g", {{"class", fmt::format("c{}", index)}, {"color", kColours[index].light}}, shapes);
}

std::string palette_css() {
  const auto rules = [](std::string_view Colour::* tone) {
    std::string css = fmt::format(".grey{{color:{}}}", kGreyColour.*tone);
    for (std::size_t at = 0; at < kColours.size(); ++at) css += fmt::format(".c{}{{color:{}}}", at, kColours[at].*tone);
    return css;
  };
  return rules(&Colour::light) + "\n@media screen and (prefers-color-scheme:dark){" + rules(&Colour::dark) + "}\n";
}

std::string move_to(double x, double y) { return fmt::format("M{:.1f} {:.1f}", x, y); }

std::string line_to(double x, double y) { return fmt::format("L{:.1f} {:.1f}", x, y); }

Markup stroke(const std::string& path, Line line, double width) {
  if (line == Line::kNone || path.empty()) return {};
  std::vector<Attribute> attributes = {
      {"d", path}, {"fill", "none"}, {"stroke", "currentColor"}, {"stroke-width", width}};
  if (line != Line::kSolid) attributes.emplace_back("stroke-dasharray", line == Line::kDashed ? "6 4" : "1.5 3");
  return element("path", attributes);
}

Markup shade(const std::string& path, double opacity) {
  return element("path", {{"d", path}, {"fill", "currentColor"}, {"fill-opacity", opacity}});
}

Markup mark(int colour, double x, double y, bool is_bound) {
  const std::string shape = move_to(x, y) + std::string(kShapes[std::max(colour, 0) % kShapes.size()]);
  if (!is_bound) return shade(shape, 1);
  return stroke(shape + move_to(x, y + 4) + "v10m-3-4 3 4 3-4", Line::kSolid, 1.2);
}

Markup label(double x, double y, std::string_view anchor, const Markup& text) {
  return element("text", {{"x", x}, {"y", y}, {"text-anchor", anchor}, {"fill", "currentColor"}}, text);
}

}  // namespace noisewire
