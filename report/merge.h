#pragma once

#include "report/results.h"

namespace noisewire {

/// Puts the points and curves of `more` after those of `results`, and its command on a line of its own.
/// The first results with curves set the target.
void merge_into(Results& results, Results more);

}  // namespace noisewire
