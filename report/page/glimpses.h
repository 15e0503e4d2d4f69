#pragma once

#include "report/page/page.h"
#include "report/results.h"

namespace noisewire {

/// For each point that has a glimpse: the file as sent, after the channel and decoded, side by side.
void add_glimpses(const Results& results, Page& page);

}  // namespace noisewire
