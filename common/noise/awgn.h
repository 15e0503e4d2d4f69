#pragma once

#include "common/noise/catalogue.h"
#include "common/random/bell_sketch.h"

namespace noisewire {

/// The law of the sample that a signal at `level` leaves. The lowest and highest values take in all beyond them.
ByteLaw sample_law(const GaussianLaw& noise, double level);

/// The keys `ebn0` and `esn0`. Channels share them, so that one sweep covers them all.
std::vector<Param> signal_to_noise_params();
/// Reads whichever of them was given.
SignalToNoise signal_to_noise_from(std::string_view channel, const Params& given, std::optional<double> rate);

/// BPSK through additive white Gaussian noise.
ChannelEntry awgn_entry();

}  // namespace noisewire
