#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// A low-density parity-check code: the built-in construction, or the matrix in a file.
CodeEntry ldpc_entry();

}  // namespace noisewire
