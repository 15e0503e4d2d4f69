#include "common/codes/ldpc/arithmetic.h"

#include <algorithm>
#include <cmath>

#include "common/noise/observations.h"

namespace noisewire::ldpc {
namespace {

/// The finest steps at which the correction fades within its table.
constexpr double kStepsPerNat = 6;
/// Cleaner channels get coarser steps, so that their LLRs still differ in size.
constexpr double kLeastTypical = 2, kMostTypical = 24;

/// The offset in nats, which starts from 0 at checks of `first_weight`. Fitted to waterfalls from rate 1/4 to 9/10.
double offset_for(double weight, double first_weight) { return 0.28 * std::log(std::max(1.0, weight / first_weight)); }

}  // namespace

Arithmetic::Arithmetic(double llr_unit) : unit(llr_unit) {
  const double typical_nats = Llrs::kTypical * unit;
  typical = static_cast<int>(std::clamp(typical_nats * kStepsPerNat, kLeastTypical, kMostTypical));
  // One short, so that halves round towards zero from both sides.
  gain = typical * (1 << 15) / Llrs::kTypical - 1;
  const double step = std::max(typical_nats / typical, 1 / kStepsPerNat);
  const auto in_steps = [=](double nats) { return static_cast<std::uint8_t>(std::lround(nats / step)); };
  for (std::size_t weight = 0; weight < offsets.size(); ++weight)
    offsets[weight] = {in_steps(offset_for(weight, 2)), in_steps(offset_for(weight, 4))};
  for (std::size_t x = 0; x + 1 < correction.size(); ++x) correction[x] = in_steps(std::log1p(std::exp(-step * x)));
}

}  // namespace noisewire::ldpc
