#include "common/theory/shannon.h"

#include <cmath>
#include <numeric>

#include "common/math/roots.h"

namespace noisewire {

double ber_floor(double rate, double capacity) {
  if (rate <= capacity) return 0;
  if (capacity <= 0) return 0.5;
  const double lost = (rate - capacity) / rate;
  return find_root([&](double ber) { return binary_entropy(ber) - lost; }, 0, 0.5).value_or(0.5);
}

double entropy_of(std::span<const std::uint64_t> counts) {
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  double entropy = 0;
  for (const double count : counts)
    if (count > 0) entropy += count / total * std::log2(total / count);
  return entropy;
}

}  // namespace noisewire
