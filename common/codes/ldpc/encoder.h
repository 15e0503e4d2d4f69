#pragma once

#include "common/codes/code.h"
#include "common/codes/ldpc/layout.h"

namespace noisewire::ldpc {

std::unique_ptr<Encoder> make_encoder(const Layout& layout);

}  // namespace noisewire::ldpc
