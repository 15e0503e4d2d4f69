#pragma once

#include "common/codes/ldpc/arithmetic.h"
#include "common/codes/ldpc/graph.h"

namespace noisewire::ldpc {

/// What an iteration works on. Each array starts on a cache line.
struct SweepState {
  std::int8_t* beliefs;     ///< A node's channel LLR plus the messages of all its checks.
  std::int8_t* messages;    ///< A node for each edge.
  std::uint8_t* scratch;    ///< Three nodes for each edge of the heaviest check.
  std::uint64_t new_lanes;  ///< Their messages are taken as zero.
};

/// One layered iteration: each check in turn renews its messages, and the beliefs of its bits.
void sweep(const Graph& graph, Rule rule, const Arithmetic& arithmetic, const SweepState& state);

}  // namespace noisewire::ldpc
