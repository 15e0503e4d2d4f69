#pragma once

#include "common/codes/code.h"
#include "common/codes/turbo/layout.h"

namespace noisewire::turbo {

std::unique_ptr<Encoder> make_encoder(const Layout& layout);

}  // namespace noisewire::turbo
