#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace noisewire {

/// The end of a refusal: "did you mean hamming?" where a choice is a slip of the keys away, else all the choices.
std::string suggest(std::string_view typed, const std::vector<std::string>& choices);

}  // namespace noisewire
