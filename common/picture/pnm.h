#pragma once

#include <string_view>

#include "common/picture/picture.h"

namespace noisewire {

bool starts_like_pnm(std::string_view file);

/// P1 to P6. Throws BadInput if the file is broken, too large, or holds more than one picture.
Picture read_pnm(std::string_view file);

/// P4, P5 or P6.
std::string write_pnm(Picture picture);

}  // namespace noisewire
