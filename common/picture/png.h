#pragma once

#include <string_view>

#include "common/picture/picture.h"

namespace noisewire {

bool starts_like_png(std::string_view file);

/// In sRGB at 8 bits a sample. Throws BadInput if the file is broken, too large, or holds more than one picture.
Picture read_png(std::string_view file);

std::string write_png(const Picture& picture);

}  // namespace noisewire
