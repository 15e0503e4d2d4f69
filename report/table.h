#pragma once

#include <string>
#include <vector>

#include "report/columns.h"

namespace noisewire {

/// The report for a terminal: the numbers, notes on them, and what they mean.
std::string to_table(const Results& results);

/// Lines of a label and a value, with the values under one another.
std::string list_rows(const std::vector<std::pair<std::string, std::string>>& rows);

/// Headings over cells, each column as wide as it needs.
std::string grid(const std::vector<Column>& columns);

}  // namespace noisewire
