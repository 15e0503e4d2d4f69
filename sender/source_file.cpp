#include "sender/source_file.h"

namespace noisewire {

SourceFile::SourceFile(InputFile opened, const SourceCoderEntry& compression, std::size_t threads)
    : input(std::move(opened)),
      counts(count_file(input, threads)),
      coder(compression.fit(counts)),
      header{input.size(), compression.about.name, coder->codebook(), input.identity()} {}

}  // namespace noisewire
