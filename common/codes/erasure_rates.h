#pragma once

#include "common/codes/code.h"
#include "common/codes/hamming_layout.h"

// The exact rates of Bayes' rule where bits are erased. It finds each bit that the others determine, and guesses the
// rest in a way that owes nothing to the data, so that each of those is wrong half the time, on its own.

namespace noisewire {

ExactRates parity_erasure_rates(std::size_t k, const ErrorChain& erasures);
/// Beyond 16 bits, there is only a BER, and only without memory.
ExactRates hamming_erasure_rates(HammingLayout layout, const ErrorChain& erasures);

}  // namespace noisewire
