#pragma once

#include "common/codes/code.h"

namespace noisewire {

/// Sends what `outer` puts out through `inner`, whose last frame in each block is padded with zeros. Frames and k stay
/// those of `outer`. With `erase`, a soft outer decoder gets LLRs of 0 for the inner frames that were flagged.
std::shared_ptr<const Code> concatenate(std::shared_ptr<const Code> outer, std::shared_ptr<const Code> inner,
                                        bool erase);

/// Whether an outer code with symbols of this size gains by erasing the inner frames that are flagged. `channel` is
/// null unless the inner code hears it.
bool erasing_helps(std::size_t symbol_bits, const Shape& inner, const ChannelModel* channel);

}  // namespace noisewire
