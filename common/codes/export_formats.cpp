#include "common/codes/export_formats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace noisewire {
namespace {

/// The parts of an alist that describe its rows, or its columns.
struct Side {
  explicit Side(const std::vector<std::vector<std::uint32_t>>& lists) {
    std::vector<std::size_t> sizes(lists.size());
    std::ranges::transform(lists, sizes.begin(), std::ranges::size);
    heaviest = sizes.empty() ? 0 : std::ranges::max(sizes);
    weights = fmt::format("{}\n", fmt::join(sizes, " "));
    for (std::vector<std::uint32_t> list : lists) {
      std::ranges::sort(list);
      for (std::uint32_t& index : list) ++index;
      list.resize(heaviest);
      entries += fmt::format("{}\n", fmt::join(list, " "));
    }
  }

  std::size_t heaviest = 0;
  std::string weights, entries;
};

}  // namespace

std::string format_alist(std::size_t columns, const std::vector<std::vector<std::uint32_t>>& checks) {
  std::vector<std::vector<std::uint32_t>> checks_of_column(columns);
  for (std::uint32_t check = 0; check < checks.size(); ++check)
    for (const std::uint32_t column : checks[check]) checks_of_column[column].push_back(check);
  const Side down(checks_of_column), across(checks);
  return fmt::format("{} {}\n{} {}\n{}{}{}{}", columns, checks.size(), down.heaviest, across.heaviest, down.weights,
                     across.weights, down.entries, across.entries);
}

std::string format_indices(std::span<const std::uint32_t> indices) {
  return fmt::format("{}\n", fmt::join(indices, "\n"));
}

}  // namespace noisewire
