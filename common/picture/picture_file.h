#pragma once

#include "common/picture/picture.h"
#include "common/support/input_file.h"

namespace noisewire {

/// Judges by the first bytes, not by the name.
bool starts_like_picture(const InputFile& input);

/// Reads PNG or PNM. Throws BadInput, with a cause that does not name the file, unless it is exactly one picture.
Picture read_picture(const InputFile& input);

/// The contents for a file called `name`: PNG or PNM as its ending says, or else as the picture came.
std::string picture_file(const Picture& picture, const std::filesystem::path& name);

}  // namespace noisewire
