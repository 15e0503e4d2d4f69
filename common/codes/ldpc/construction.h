#pragma once

#include "common/codes/ldpc/layout.h"

namespace noisewire::ldpc {

inline constexpr std::size_t kMinBuiltInBits = 256, kMaxBuiltInBits = 65536;
inline constexpr double kMinBuiltInRate = 0.25, kMaxBuiltInRate = 0.9;

/// An irregular repeat-accumulate code without 4-cycles, which depends on n and k alone. Long ones are lifted.
///
/// The parity columns form a chain, each joining one row to the next. The first joins both ends, and also the middle
/// with a shift of one place, so the chain's rows add up to that one block. A last row of blocks that is only partly
/// sent stays out of the chain, and has a parity column of its own.
Layout construct(const Shape& shape);

}  // namespace noisewire::ldpc
