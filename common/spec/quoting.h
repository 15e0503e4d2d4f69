#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace noisewire {

// A value in a spec or a sweep may stand in single or double quotes, within which that quote is doubled.

/// If `text` starts with a quote, takes the quoted value off it. Throws BadInput if the quote is not closed.
std::optional<std::string> take_quoted(std::string_view& text);

std::string quoted_if_needed(const std::string& value);

}  // namespace noisewire
