#pragma once

#include "cli/advise/advice.h"

namespace noisewire::advise {

/// Finds the highest-rate codes of these families that meet the goal. An interrupt ends it with what it has.
Advice search(const Goal& goal, const std::vector<std::string>& families, PointRunner& runner);

}  // namespace noisewire::advise
