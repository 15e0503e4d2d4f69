#pragma once

#include <string>
#include <vector>

#include "report/columns.h"

namespace noisewire {

inline constexpr std::size_t kColumnGap = 2;

std::size_t width_of(const Column& column);

/// Lines of a label and a value, with the values under one another.
std::string list_rows(const std::vector<std::pair<std::string, std::string>>& rows);

/// Headings over cells, each column as wide as it needs.
std::string grid(const std::vector<Column>& columns);

}  // namespace noisewire
