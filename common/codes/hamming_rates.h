#pragma once

#include "common/codes/code.h"
#include "common/codes/hamming_layout.h"

namespace noisewire {

/// Under syndrome decoding. Where errors have memory, the BER is absent for frames above 2048 bits.
ExactRates hamming_hard_rates(HammingLayout layout, const ErrorChain& errors);

/// Under Bayes' rule, for independent errors in equally reliable bits.
ExactRates hamming_bayes_rates(HammingLayout layout, const ErrorChain& errors);

}  // namespace noisewire
