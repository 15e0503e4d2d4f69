#pragma once

#include <optional>
#include <string>

#include "report/results.h"

namespace noisewire {

// Numbers as people read them. An absent one is empty.

/// 1,234,567.
std::string format_count(std::uint64_t count);
/// 0.0669 or 8.74e-04: a probability, to three digits.
std::string format_rate(std::optional<double> rate);
/// Its value, or `< high` where no errors were seen.
std::string format_estimate(const Estimate& estimate);
/// Its exact value, to as many digits.
std::string format_exact(const Estimate& estimate);
/// "0.0665 to 0.0672", with enough digits to tell the two apart.
std::string format_interval(const Estimate& estimate);
std::string format_fixed(std::optional<double> value, int decimals, std::string_view unit = "");
std::string format_percent(std::optional<double> share);
/// 4.21 Gb/s.
std::string format_speed(double bits_per_second);

}  // namespace noisewire
