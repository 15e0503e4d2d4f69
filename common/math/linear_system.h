#pragma once

#include <vector>

namespace noisewire {

/// The unknowns of a square linear system, each of whose rows ends with its right-hand side.
std::vector<double> solve_linear(std::vector<std::vector<double>> rows);

}  // namespace noisewire
