#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace noisewire {

inline constexpr std::size_t kMaxPoints = 10'000;

/// Expands `a,b,from:step:to,from:logN:to`. With `whole`, values on a log scale are rounded. Throws BadInput.
std::vector<std::string> expand_values(std::string_view text, bool whole);

/// Splits `a,b` for a key that takes text, whose case and inner spaces matter.
std::vector<std::string> list_values(const std::string& text);

}  // namespace noisewire
