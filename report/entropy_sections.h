#pragma once

#include "report/entropy_result.h"
#include "report/sections.h"

namespace noisewire {

/// The overview comes first, and the table of codewords, if there is one, last.
std::vector<Section> sections_of(const EntropyResult& result);

}  // namespace noisewire
