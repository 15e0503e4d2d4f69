#include "common/codes/polar/design.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "common/math/roots.h"
#include "common/noise/capacity.h"
#include "common/spec/numbers.h"
#include "common/spec/spec.h"
#include "common/support/errors.h"

namespace noisewire::polar {
namespace {

struct Range {
  std::string_view name, key;
  double min, max;
};
/// In the order of Design::Family.
constexpr std::array<Range, 3> kRanges = {{{"awgn", "ebn0", -100, 100}, {"bsc", "p", 0, 0.5}, {"bec", "p", 0, 1}}};

Design rounded(Design::Family family, double value) {
  value = std::clamp(value, kRanges[family].min, kRanges[family].max);
  const std::string digits = family == Design::kAwgn ? fmt::format("{:.2f}", value) : fmt::format("{:.3g}", value);
  return {family, parse_real(digits).value_or(0)};
}

/// Where `capacity_at`, which falls from `cleanest` to `noisiest`, is `capacity`; or else the nearer end.
double noise_for(double capacity, double (*capacity_at)(double), double cleanest, double noisiest) {
  return find_root([=](double noise) { return capacity_at(noise) - capacity; }, cleanest, noisiest)
      .value_or(capacity > 0.5 ? cleanest : noisiest);
}

Design flips_that_leave(double capacity) {
  const auto bsc_capacity = [](double flip) { return 1 - binary_entropy(flip); };
  return rounded(Design::kBsc, noise_for(capacity, bsc_capacity, 0, 0.5));
}

}  // namespace

Design Design::parse(std::string_view text) {
  const std::string name = normal_name(text);
  for (const Family family : {kAwgn, kBsc, kBec}) {
    const Range& range = kRanges[family];
    std::string_view rest = name;
    const auto skip = [&](const std::string& prefix) {
      const bool found = rest.starts_with(prefix);
      if (found) rest.remove_prefix(prefix.size());
      return found;
    };
    if (!skip(fmt::format("{}:", range.name)) && family != kAwgn) continue;
    skip(fmt::format("{}=", range.key));
    const auto value = parse_real(rest);
    if (value && *value >= range.min && *value <= range.max) return {family, *value};
  }
  throw BadInput(
      "polar: design cannot be '{}'; it is an Eb/N0 from -100 to 100 dB, as in awgn:2.5, a chance of flips up to 0.5, "
      "as in bsc:0.05, or a chance of erasures, as in bec:0.3",
      text);
}

Design Design::suited_to(const ChannelModel& channel, double rate) {
  const auto gaussian = [=](double sigma) { return rounded(kAwgn, -10 * std::log10(2 * rate * sigma * sigma)); };
  if (const auto law = channel.gaussian_law()) return gaussian(law->sigma);

  // The decoder takes no account of a channel's memory.
  const double capacity = std::min(channel.interleaved_capacity(), channel.uniform_capacity());
  if (channel.output() == Observations::kErasableBits) return rounded(kBec, 1 - capacity);
  if (channel.output() != Observations::kBits) return gaussian(noise_for(capacity, bpsk_capacity, 0.1, 1e4));
  return flips_that_leave(capacity);
}

Design Design::for_outer_code(double rate) { return flips_that_leave((1 + rate) / 2); }

std::string Design::text() const { return fmt::format("{}:{}", kRanges[family].name, format_real(value + 0.0)); }

}  // namespace noisewire::polar
