#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

/// A terminated feed-forward convolutional code, punctured or not, with a soft Viterbi decoder.
CodeEntry conv_entry();

}  // namespace noisewire
