#pragma once

#include <string>
#include <vector>

#include "report/results.h"

namespace noisewire {

/// One sentence that says what the numbers mean.
std::string meaning_of(const Results& results);

/// Where each curve crosses the target, what was skipped, and each problem: a line each.
std::vector<std::string> notes_on(const Results& results);

}  // namespace noisewire
