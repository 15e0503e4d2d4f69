#pragma once

#include "common/measure/measurement.h"
#include "common/source/file_counts.h"

namespace noisewire {

/// How a user asked for a file to be sent.
struct Sending {
  enum Form { kPixelsIfPicture, kPixels, kBytes };

  Form form = kPixelsIfPicture;
  const SourceCoderEntry* compression = nullptr;  ///< Null for the default, which depends on the form.
};

/// A file to send, or a picture's pixels, read once to count its bytes, with the source coder fitted to those counts.
struct SourceFile {
  SourceFile(InputFile opened, const Sending& sending, std::size_t threads);

  InputFile input;
  ByteCounts counts{};
  std::unique_ptr<SourceCoder> coder;
  FileHeader header;
};

}  // namespace noisewire
