#pragma once

#include "report/entropy_result.h"

namespace noisewire {

/// The page of `noisewire entropy --html`. Either spread may be empty.
std::string to_html(const EntropyResult& result, const std::vector<BlockSpread>& drawn,
                    const std::vector<BlockSpread>& in_file);

}  // namespace noisewire
