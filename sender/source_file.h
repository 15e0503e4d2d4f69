#pragma once

#include "common/compression/source_coder.h"
#include "common/measure/measurement.h"
#include "common/support/input_file.h"

namespace noisewire {

/// A file to send, read once to count its bytes, with the source coder fitted to those counts.
struct SourceFile {
  SourceFile(InputFile opened, const SourceCoderEntry& compression, std::size_t threads);

  InputFile input;
  ByteCounts counts;
  std::unique_ptr<SourceCoder> coder;
  FileHeader header;
};

/// Chunk `index` of a file, in `space`.
std::span<std::uint8_t> read_chunk(const InputFile& input, std::uint64_t index, Buffer<std::uint8_t>& space);

}  // namespace noisewire
