#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/results.h"

namespace noisewire {

/// One quantity at each point, ready to show.
struct Column {
  std::string heading;
  std::vector<std::string> cells;
  bool is_setting = false;  ///< Says what was run, rather than what came of it.
  bool continues = false;   ///< Belongs beside the column before it, as an interval does.

  bool constant() const;
};

/// Every quantity that a table of these points should have.
std::vector<Column> columns_of(std::span<const PointResult> points);

}  // namespace noisewire
