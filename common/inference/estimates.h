#pragma once

#include "common/codes/code.h"
#include "common/inference/learned.h"

namespace noisewire {

// Estimates of a channel that take one look at what arrived.

/// Whether each block has a frame that is flagged.
std::vector<bool> flagged_blocks(const Decoded& decoded, const Shape& shape);

/// Es/N0 in dB, from the second and fourth moments of BPSK samples in Gaussian noise.
double learn_esn0(std::span<const std::int8_t> samples);

/// For a decoder that has no beliefs to offer: the share of bits that differ from its answer, encoded again, in the
/// blocks that it did not flag. Nothing if it flagged them all.
std::optional<double> learn_error_rate(Encoder& encoder, const Shape& shape, ConstBits arrived, const Decoded& decoded);

/// The record of one batch of `uses`, decoded as if sent through `model`.
Learned record_of(const ChannelModel& model, std::size_t uses);

}  // namespace noisewire
