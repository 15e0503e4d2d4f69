#pragma once

#include "common/noise/channel_model.h"

namespace noisewire {

/// The entropy, in bits, of an event with this chance.
double binary_entropy(double chance);

/// Bits per use of BPSK at +1 and -1 through Gaussian noise of deviation `sigma`, before any rounding.
double bpsk_capacity(double sigma);

/// Bits per use of a channel whose flips follow `chain`, to within 1e-6: one less the entropy rate of the flips.
double chain_capacity(const ErrorChain& chain);

}  // namespace noisewire
