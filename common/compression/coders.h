#pragma once

#include "common/compression/source_coder.h"

namespace noisewire {

SourceCoderEntry huffman_entry();
SourceCoderEntry uncompressed_entry();
SourceCoderEntry ans_entry();
SourceCoderEntry zstd_entry();

/// The entry for a coder that learns nothing from the counts, and so has an empty codebook.
template <typename Coder>
SourceCoderEntry entry_without_codebook(const Described& about) {
  return {.about = about,
          .fit = [](const ByteCounts&) { return std::make_unique<Coder>(); },
          .load =
              [name = about.name](std::string_view codebook) {
                if (!codebook.empty()) throw BadInput("the source coder '{}' takes no codebook", name);
                return std::make_unique<Coder>();
              }};
}

}  // namespace noisewire
