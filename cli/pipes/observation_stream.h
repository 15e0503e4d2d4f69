#pragma once

#include "common/noise/observations.h"

namespace noisewire {

// A channel's output in a pipe, for whole bytes sent. Bits go most significant first, and where there is a second plane
// (a mask, or fades) its bytes alternate with the first's, so that the stream can be cut anywhere.

/// It may change `seen`.
std::span<std::uint8_t> to_stream(Observations seen, Buffer<std::uint8_t>& space);

/// It may change `bytes`.
Observations from_stream(Observations::Kind kind, std::span<std::uint8_t> bytes, Buffer<std::uint8_t>& space);

}  // namespace noisewire
