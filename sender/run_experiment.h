#pragma once

#include <functional>

#include "common/measure/link.h"
#include "sender/experiment.h"

namespace noisewire {

/// Runs every point, saves and prints the results, and returns the exit status. `link` is first called once all
/// input has been read and found good.
int run_experiment(const Experiment& experiment, const std::function<Link&()>& link);

}  // namespace noisewire
