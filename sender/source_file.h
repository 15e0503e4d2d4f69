#pragma once

#include "common/measure/measurement.h"
#include "common/source/file_counts.h"

namespace noisewire {

/// A file to send, read once to count its bytes, with the source coder fitted to those counts.
struct SourceFile {
  SourceFile(InputFile opened, const SourceCoderEntry& compression, std::size_t threads);

  InputFile input;
  ByteCounts counts;
  std::unique_ptr<SourceCoder> coder;
  FileHeader header;
};

}  // namespace noisewire
