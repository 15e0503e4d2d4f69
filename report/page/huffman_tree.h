#pragma once

#include "report/entropy_result.h"
#include "report/page/page.h"

namespace noisewire {

/// Draws the tree of the codewords in `table`, which must not be empty, with its rarest branches folded.
void add_huffman_tree(const std::vector<SymbolRow>& table, Page& page);

}  // namespace noisewire
