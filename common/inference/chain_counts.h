#pragma once

#include "common/noise/channel_model.h"

namespace noisewire {

/// How often each thing is expected to have happened to a hidden chain, given what was seen of it.
struct ChainCounts {
  struct InState {
    double uses = 0, errors = 0, exits = 0;
  };
  InState good, bad;

  /// The chain that these counts suggest: the second half of a Baum-Welch step. Each outcome is credited with half an
  /// occurrence more than was counted, so that none is ever ruled out.
  ErrorChain estimate() const;
};

/// The same law, with the name "bad" given to the state that has more errors.
ErrorChain with_states_in_order(const ErrorChain& chain);

}  // namespace noisewire
