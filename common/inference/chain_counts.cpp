#include "common/inference/chain_counts.h"

namespace noisewire {

ErrorChain ChainCounts::estimate() const {
  const auto chance = [](double count, double uses) { return (std::clamp(count, 0.0, uses) + 0.5) / (uses + 1); };
  return {.to_bad = chance(good.exits, good.uses),
          .to_good = chance(bad.exits, bad.uses),
          .good = chance(good.errors, good.uses),
          .bad = chance(bad.errors, bad.uses)};
}

ErrorChain with_states_in_order(const ErrorChain& chain) {
  return chain.good <= chain.bad ? chain : ErrorChain{chain.to_good, chain.to_bad, chain.bad, chain.good};
}

}  // namespace noisewire
