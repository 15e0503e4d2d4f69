#pragma once

#include "common/codes/small_code.h"

namespace noisewire {

/// Bayes' rule for a code that sends its data first and has few checks, given the columns of its parity-check matrix.
/// It flags a frame if a data bit is as likely 0 as 1, or if the likeliest bits do not form a codeword.
std::unique_ptr<BayesDecoder> make_dual_decoder(const SmallCode& code, std::vector<std::uint32_t> columns);

}  // namespace noisewire
