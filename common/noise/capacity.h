#pragma once

#include "common/noise/channel_model.h"

namespace noisewire {

/// The entropy, in bits, of an event with this chance.
double binary_entropy(double chance);

/// Bits per use of BPSK at +1 and -1 through Gaussian noise of deviation `sigma`, before any rounding.
double bpsk_capacity(double sigma);

/// The same through Rayleigh fades that the receiver knows, at a mean Es/N0 of `snr`.
double rayleigh_capacity(double snr);
/// The mean, over that channel's observations, of a function of the chance that their sign is wrong.
double mean_over_fades(double snr, double (*of_error)(double));

/// Bits per use of a channel whose flips follow `chain`, to within 1e-6: one less the entropy rate of the flips.
double chain_capacity(const ErrorChain& chain);

}  // namespace noisewire
