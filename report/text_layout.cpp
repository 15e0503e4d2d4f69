#include "report/text_layout.h"

#include <algorithm>

#include "common/support/format.h"

namespace noisewire {
namespace {

void end_line(std::string& text) {
  text.erase(text.find_last_not_of(' ') + 1);
  text += '\n';
}

}  // namespace

std::size_t width_of(const Column& column) {
  std::size_t width = column.heading.size();
  for (const std::string& cell : column.cells) width = std::max(width, cell.size());
  return width;
}

std::string list_rows(const std::vector<std::pair<std::string, std::string>>& rows) {
  std::size_t width = 0;
  for (const auto& [label, value] : rows) width = std::max(width, label.size());
  std::string text;
  for (const auto& [label, value] : rows) {
    text += fmt::format("{:<{}}{}", label, width + kColumnGap, value);
    end_line(text);
  }
  return text;
}

std::string grid(const std::vector<Column>& columns) {
  std::vector<std::size_t> widths(columns.size());
  std::ranges::transform(columns, widths.begin(), width_of);
  std::string text;
  for (std::size_t line = 0; line <= columns[0].cells.size(); ++line) {
    for (std::size_t at = 0; at < columns.size(); ++at)
      text +=
          fmt::format("{:<{}}", line == 0 ? columns[at].heading : columns[at].cells[line - 1], widths[at] + kColumnGap);
    end_line(text);
  }
  return text;
}

}  // namespace noisewire
