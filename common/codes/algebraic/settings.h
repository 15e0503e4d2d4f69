#pragma once

#include "common/codes/algebraic/design.h"
#include "common/spec/params.h"

namespace noisewire::algebraic {

enum class Family { kBch, kReedSolomon };

/// The keys that describe a code of the family.
std::vector<Param> design_params(Family family);

/// The code that they describe, with every key then filled in. Throws BadInput.
Design chosen_design(Family family, Params& given);

}  // namespace noisewire::algebraic
