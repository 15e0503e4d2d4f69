#pragma once

#include "common/codes/algebraic/coders.h"

namespace noisewire::algebraic {

// The chance that a frame's data ends up wrong, when its symbols are `spacing` symbols apart on the channel.

/// For the decoder of errors, given their law.
ExactRates rates_with_errors(const Tables& tables, const ErrorChain& errors, std::size_t spacing);
/// For the decoder of erasures, given their law, where every other bit is right.
ExactRates rates_with_erasures(const Design& design, const ErrorChain& erasures, std::size_t spacing);

}  // namespace noisewire::algebraic
