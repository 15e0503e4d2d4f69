#include "common/compression/coders.h"

namespace noisewire {

const std::vector<SourceCoderEntry>& source_coder_catalogue() {
  static const std::vector<SourceCoderEntry> entries = {huffman_entry(), uncompressed_entry(), ans_entry(),
                                                        zstd_entry()};
  return entries;
}

}  // namespace noisewire
