#pragma once

#include <string>
#include <string_view>

namespace noisewire {

/// `text` as one line that a terminal shows rather than obeys: control characters become \xNN.
std::string printable(std::string_view text);

}  // namespace noisewire
