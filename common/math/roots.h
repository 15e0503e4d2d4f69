#pragma once

#include <functional>
#include <optional>

namespace noisewire {

/// Where `function`, which must stay finite, crosses zero between two ends given in either order, to about 14 digits.
/// Nothing if it has one sign at both.
std::optional<double> find_root(const std::function<double(double)>& function, double from, double to);

/// Where `function`, which has one valley from `low` to `high`, is least, to about 7 digits.
double find_minimum(const std::function<double(double)>& function, double low, double high);

}  // namespace noisewire
