#pragma once

#include "common/noise/channel_model.h"

namespace noisewire {

/// A model of a sequence of marks, in which 1 is an error. Its chances are rounded to four digits.
struct Fit {
  ErrorChain chain;
  double marks_bits = 0;      ///< What it takes to write down the marks, given the model.
  double parameter_bits = 0;  ///< And the model: half the logarithm of the count of marks, for each parameter.

  double description_bits() const { return marks_bits + parameter_bits; }
};

// Each of these needs at least one mark.

/// Errors that strike independently.
Fit fit_bsc(ConstBits marks);

/// A Gilbert-Elliott chain, by Baum-Welch from several starts.
Fit fit_gilbert(ConstBits marks);

/// The chain of whichever fit describes the marks more briefly. It is `memoryless()` if they show no memory.
ErrorChain best_fit(ConstBits marks);

}  // namespace noisewire
