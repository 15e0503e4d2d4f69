#pragma once

#include "common/noise/catalogue.h"
#include "common/random/bell_sketch.h"

namespace noisewire {

/// The law of the sample that a signal at `level` leaves. The lowest and highest values take in all beyond them.
ByteLaw sample_law(const GaussianLaw& noise, double level);

/// BPSK through additive white Gaussian noise.
ChannelEntry awgn_entry();

}  // namespace noisewire
