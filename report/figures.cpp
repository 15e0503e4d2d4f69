#include "report/figures.h"

#include <algorithm>
#include <cmath>

#include "common/support/format.h"

namespace noisewire {
namespace {

std::string with_digits(double rate, int digits) {
  if (rate == 0) return "0";
  return rate < 0.001 ? fmt::format("{:.{}e}", rate, digits - 1) : fmt::format("{:#.{}g}", rate, digits);
}

/// Three digits, or up to six for a narrow interval.
int digits_for(const Estimate& estimate) {
  if (!estimate.value || *estimate.value <= 0 || *estimate.high <= *estimate.low) return 3;
  const double places =
      std::floor(std::log10(*estimate.value)) - std::floor(std::log10(*estimate.high - *estimate.low));
  return static_cast<int>(std::clamp(places + 1, 3.0, 6.0));
}

}  // namespace

std::string format_count(std::uint64_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

std::string format_rate(std::optional<double> rate) { return rate ? with_digits(*rate, 3) : ""; }

std::string format_estimate(const Estimate& estimate) {
  if (!estimate.value) return "unknown";
  return *estimate.value == 0 ? "< " + format_rate(estimate.high) : with_digits(*estimate.value, digits_for(estimate));
}

std::string format_exact(const Estimate& estimate) {
  return estimate.exact ? with_digits(*estimate.exact, digits_for(estimate)) : "";
}

std::string format_interval(const Estimate& estimate) {
  if (!estimate.value) return "";
  return with_digits(*estimate.low, digits_for(estimate)) + " to " + with_digits(*estimate.high, digits_for(estimate));
}

std::string format_fixed(std::optional<double> value, int decimals, std::string_view unit) {
  return value ? fmt::format("{:.{}f}{}", *value, decimals, unit) : "";
}

std::string format_percent(std::optional<double> share) { return share ? format_fixed(100 * *share, 1, "%") : ""; }

std::string format_speed(double bits_per_second) {
  if (bits_per_second >= 999.5e6) return fmt::format("{:.3g} Gb/s", bits_per_second / 1e9);
  if (bits_per_second >= 999.5e3) return fmt::format("{:.3g} Mb/s", bits_per_second / 1e6);
  return fmt::format("{:.3g} kb/s", bits_per_second / 1e3);
}

}  // namespace noisewire
