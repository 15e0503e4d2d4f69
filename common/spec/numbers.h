#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace noisewire {

/// A finite number such as `0.01`, `+1e-3` or `1%`, whatever the locale.
std::optional<double> parse_real(std::string_view text);

struct Fraction {
  double above = 0, below = 1;

  double value() const;
};

/// `2/3`, or a number alone.
std::optional<Fraction> parse_fraction(std::string_view text);

/// A whole number, 0 or more, such as `010` (ten) or `2.5e9`.
std::optional<std::uint64_t> parse_count(std::string_view text);

/// `value` to 15 significant digits, which undoes the rounding of arithmetic on decimals: 0.1 + 0.2 becomes 0.3.
double tidy_decimal(double value);

/// The shortest text that reads back as `value`.
std::string format_real(double value);

}  // namespace noisewire
