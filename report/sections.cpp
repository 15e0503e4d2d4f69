#include "report/sections.h"

#include "report/text_layout.h"

namespace noisewire {

void Section::set_headings(const std::vector<std::string>& headings) {
  for (const std::string& text : headings) table.push_back({.heading = text});
}

void Section::add_row(const std::vector<std::string>& cells) {
  for (std::size_t at = 0; at < cells.size(); ++at) table[at].cells.push_back(cells[at]);
}

std::string to_text(const std::vector<Section>& sections) {
  std::string text;
  for (const Section& section : sections) {
    if (!text.empty()) text += '\n';
    if (!section.heading.empty()) text += section.heading + '\n';
    text += list_rows(section.facts);
    if (!section.table.empty()) text += grid(section.table);
    for (const std::string& note : section.notes) text += note + '\n';
  }
  return text;
}

}  // namespace noisewire
