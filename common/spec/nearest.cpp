#include "common/spec/nearest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace noisewire {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at <= to.size(); ++at) {
      const std::size_t replace = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replace, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(std::string_view typed, const std::vector<std::string>& choices) {
  if (choices.empty()) return "it takes none";
  const auto distance = [&](const std::string& choice) {
    return typed.size() > 2 && choice.starts_with(typed) ? 1 : edit_distance(typed, choice);
  };
  const std::string& nearest = *std::ranges::min_element(choices, {}, distance);
  const bool near = distance(nearest) <= std::min(typed.size(), nearest.size()) / 2 &&
                    std::ranges::count(choices, distance(nearest), distance) == 1;
  return near ? fmt::format("did you mean {}?", nearest) : fmt::format("choose from {}", fmt::join(choices, ", "));
}

}  // namespace noisewire
