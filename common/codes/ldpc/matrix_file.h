#pragma once

#include <string_view>

#include "common/codes/ldpc/matrix.h"

namespace noisewire::ldpc {

/// Reads an alist or a quasi-cyclic table into a matrix of lift 1. A refusal gives `name`, the line and the cause.
Matrix read_matrix(std::string_view text, std::string_view name);

}  // namespace noisewire::ldpc
