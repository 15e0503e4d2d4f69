#pragma once

#include "common/codes/code.h"
#include "common/spec/params.h"

namespace noisewire {

/// A code's sizes, its conventions and the names of what it exports.
std::string code_sheet(const Made<Code>& code);
std::string code_sheet_as_json(const Made<Code>& code);

}  // namespace noisewire
