#pragma once

#include "common/codes/ldpc/arithmetic.h"
#include "common/codes/ldpc/graph.h"

// Moves values into and out of the decoder's nodes, which start on a cache line and have slack after them.

namespace noisewire::ldpc {

/// Loading this many frames together costs little more than loading one.
inline constexpr std::size_t kFramesPerLoad = 16;

/// Fills each slot that is set in `slots` with frame `frames[slot]` of `llrs`.
void load_frames(const Graph& graph, const Arithmetic& arithmetic, const std::int16_t* llrs,
                 const std::uint32_t* frames, std::uint64_t slots, std::int8_t* nodes);

/// Roughly how well each frame arrived: the sum of its LLRs' magnitudes, with the large ones cut down.
void rate_frames(std::span<const std::int16_t> llrs, std::size_t n, std::span<std::uint32_t> ratings);

/// Writes a word for each node, with a bit set where it is negative. Returns the lanes in which any node is zero.
std::uint64_t read_signs(const Graph& graph, const std::int8_t* nodes, std::uint64_t* signs);

/// Moves the beliefs by as much as the channel's LLRs have moved.
void revise_beliefs(std::span<std::int8_t> beliefs, const std::int8_t* old_channel, const std::int8_t* new_channel);

/// The beliefs less the channel's part in them, in the channel's unit. Nodes are `graph.lanes` apart in `out`.
void read_extrinsic(const Graph& graph, const Arithmetic& arithmetic, const std::int8_t* beliefs,
                    const std::int8_t* channel, std::int16_t* out);

}  // namespace noisewire::ldpc
