#pragma once

#include "common/codes/algebraic/coders.h"
#include "common/codes/algebraic/symbol_noise.h"

namespace noisewire::algebraic {

/// The chance that a frame's data arrives right, but that errors in its parity bring it within t symbols of another
/// codeword. It is a sum over the codewords with t symbols of data or fewer, and absent where those are too many.
std::optional<double> chance_of_miscorrection(const Tables& tables, const SymbolNoise& noise);

}  // namespace noisewire::algebraic
