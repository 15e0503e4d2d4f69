#pragma once

#include <cmath>
#include <functional>

#include "common/noise/channel_model.h"

namespace noisewire {

/// How often each thing is expected to have happened to a hidden chain, given what was seen of it.
struct ChainCounts {
  struct InState {
    double uses = 0, errors = 0, exits = 0;
  };

  InState good, bad;
  double log_likelihood = 0;  ///< Of what was seen, in nats, up to a term that is the same for every chain.
};

/// What has been seen of a channel's errors, as its verdict on any chain whose chances lie strictly between 0 and 1.
using Evidence = std::function<ChainCounts(const ErrorChain&)>;

/// What it takes to write down parameters as precisely as `uses` observations can fix them.
inline double parameter_bits(int parameters, std::size_t uses) { return parameters * std::log2(uses) / 2; }

/// Keeps four digits of the chance or of its complement, whichever is smaller. Every estimate is rounded so.
double round_chance(double chance);

/// The same law, with the name "bad" given to the state that has more errors.
ErrorChain with_states_in_order(const ErrorChain& chain);

/// The chance of an error, if errors strike independently.
double likeliest_error_rate(const Evidence& evidence, double guess);

/// Chains of about this error rate: short dense bursts, long ones, a slow drift, and errors that take turns.
std::vector<ErrorChain> varied_chains(double error_rate);

/// Baum-Welch: a sixth of `rounds` from each start, and all of them from the best. A round asks for the evidence
/// thrice.
ErrorChain likeliest_chain(const Evidence& evidence, const std::vector<ErrorChain>& starts, std::size_t rounds);

}  // namespace noisewire
