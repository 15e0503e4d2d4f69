#pragma once

#include <optional>

#include "common/noise/channel_model.h"

// A channel's dispersion is the variance of the information that n uses carry, divided by n, for large n. It is in
// bits squared.

namespace noisewire {

double bsc_dispersion(double flip);

/// For symbols at +1 and -1 in Gaussian noise of deviation `sigma`.
double bpsk_dispersion(double sigma);

/// For a receiver that does not see the state. Nothing if the state all but never changes.
std::optional<double> gilbert_dispersion(const ErrorChain& chain);

/// Through fades that the receiver knows, at a mean Es/N0 of `snr`.
double rayleigh_dispersion(double snr);

/// With the inputs that reach the capacity.
double z_dispersion(double drop);

double erasure_dispersion(const ErrorChain& erasures);

}  // namespace noisewire
