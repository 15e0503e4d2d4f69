#pragma once

#include "common/codes/code.h"
#include "common/codes/polar/layout.h"

namespace noisewire::polar {

std::unique_ptr<Encoder> make_encoder(const Layout& layout);

}  // namespace noisewire::polar
