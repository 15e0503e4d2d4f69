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

/// Whichever describes the marks in fewer bits.
Fit briefer(const Fit& one, const Fit& other);

/// The chain of the briefer of the two fits. It is `memoryless()` if the marks show no memory.
ErrorChain best_fit(ConstBits marks);

/// A chain for the bits, where each mark covers `span` of them: bursts that spare none, as frequent as the marks are
/// and as long remembered.
ErrorChain spread_over_bits(const ErrorChain& marks, std::uint64_t span);

}  // namespace noisewire
