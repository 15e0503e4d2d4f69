#pragma once

#include "common/noise/catalogue.h"

namespace noisewire {

/// The share of the signal-to-noise ratio that rounding samples, fades and LLRs costs, at most.
inline constexpr double kFadingRoundingLoss = 0.01;

/// The chance of a wrong decision from `branches` copies of a bit that fade independently, each with mean Es/N0 `snr`.
double faded_error_rate(double snr, std::size_t branches);

/// BPSK through Gaussian noise, with each symbol's amplitude drawn on its own from Rayleigh's law.
ChannelEntry rayleigh_entry();

}  // namespace noisewire
