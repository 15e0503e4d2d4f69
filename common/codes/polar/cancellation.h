#pragma once

#include "common/codes/polar/layout.h"

namespace noisewire::polar {

/// Successive cancellation of `frames` frames at once, a power of two. Their LLRs and their codewords are interleaved:
/// bit i of frame f stands at i * frames + f. `scratch` is as long as `llrs`.
void cancel_successively(const Layout& layout, std::size_t frames, const std::int16_t* llrs, std::int16_t* scratch,
                         std::uint64_t* codewords);

}  // namespace noisewire::polar
