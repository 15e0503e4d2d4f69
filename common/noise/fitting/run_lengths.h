#pragma once

#include <map>

#include "common/noise/channel_model.h"

namespace noisewire {

/// How many runs of consecutive 1s there are of each length.
std::map<std::size_t, std::uint64_t> count_runs(ConstBits marks);

/// How many runs of `shortest` or more errors the chain is expected to make in `uses`.
double expected_runs(const ErrorChain& chain, std::size_t uses, std::size_t shortest);

}  // namespace noisewire
