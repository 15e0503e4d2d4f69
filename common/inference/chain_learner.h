#pragma once

#include "common/inference/burst_decoder.h"

namespace noisewire {

/// Where learning starts.
inline constexpr double kFirstErrorRate = 0.1;

struct LearnedChain {
  ErrorChain chain;
  bool reliable = false;  ///< Not if every frame failed: the chain is then only the best that there is to try.
};

/// The law of the errors in whole blocks: decodes them, fits a law to what the code says, and repeats under that law.
/// It has memory only if that shortens the description of the errors by more than the parameters cost.
LearnedChain learn_chain(BurstDecoder& decoder, const Shape& shape, ConstBits arrived);

}  // namespace noisewire
