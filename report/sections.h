#pragma once

#include "report/columns.h"

namespace noisewire {

/// A part of a report, which reads the same on a terminal and on a page. Any member may be empty.
struct Section {
  std::string heading;
  std::vector<std::pair<std::string, std::string>> facts;
  std::vector<Column> table;
  std::vector<std::string> notes;

  void set_headings(const std::vector<std::string>& headings);
  void add_row(const std::vector<std::string>& cells);
};

std::string to_text(const std::vector<Section>& sections);

}  // namespace noisewire
