#pragma once

#include <string_view>

namespace noisewire {

inline constexpr std::string_view kVersion = NOISEWIRE_VERSION;

}  // namespace noisewire
