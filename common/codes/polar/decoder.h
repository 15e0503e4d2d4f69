#pragma once

#include "common/codes/code.h"
#include "common/codes/polar/layout.h"

namespace noisewire::polar {

/// Follows up to `list` paths. With a CRC, it follows more than one only for the frames that need it.
std::unique_ptr<SoftDecoder> make_decoder(const Layout& layout, std::size_t list);

}  // namespace noisewire::polar
