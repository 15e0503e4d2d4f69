#pragma once

#include <functional>

#include "report/page/page.h"
#include "report/page/plots.h"

namespace noisewire {

/// What the results mean, their plots, their numbers and the command that gives them again.
/// `add_first` may put sections of its own ahead of the plots.
Page results_page(const Results& results, const std::vector<Plot>& plots,
                  const std::function<void(Page&)>& add_first = {});

}  // namespace noisewire
