#pragma once

#include "sender/experiment.h"
#include "sender/point_runner.h"

namespace noisewire {

/// Runs every point, saves and prints the results, and returns the exit status.
int run_experiment(const Experiment& experiment, PointRunner& runner);

/// Refuses a file to send or to continue from that will not do, without opening one that may be a pipe.
void check_inputs(const Experiment& experiment);

}  // namespace noisewire
