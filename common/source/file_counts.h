#pragma once

#include "common/compression/source_coder.h"
#include "common/support/input_file.h"

namespace noisewire {

/// Chunk `index` of a file, in `space`.
std::span<std::uint8_t> read_chunk(const InputFile& input, std::uint64_t index, Buffer<std::uint8_t>& space);

/// Reads the whole file once, a chunk at a time on each thread.
ByteCounts count_file(const InputFile& input, std::size_t threads);

}  // namespace noisewire
