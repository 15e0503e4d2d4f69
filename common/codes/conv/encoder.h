#pragma once

#include "common/codes/code.h"
#include "common/codes/conv/trellis.h"

namespace noisewire::conv {

/// Each frame starts in state zero, and is followed by the zeros that lead back there.
std::unique_ptr<Encoder> make_encoder(const Trellis& trellis, std::size_t k);

}  // namespace noisewire::conv
