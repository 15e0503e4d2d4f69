#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

CodeEntry bch_entry();
CodeEntry reed_solomon_entry();

}  // namespace noisewire
