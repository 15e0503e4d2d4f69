#include "common/spec/numbers.h"

#include <charconv>
#include <cmath>

#include "common/support/format.h"

namespace noisewire {
namespace {

template <typename Number>
std::optional<Number> parse_whole_text(std::string_view text) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  const bool percent = text.ends_with('%');
  if (percent) text = text.substr(0, text.find_last_not_of(' ', text.size() - 2) + 1);
  if (constexpr std::string_view kPrintedMinus = "−"; text.starts_with(kPrintedMinus))
    return parse_real(fmt::format("-{}{}", text.substr(kPrintedMinus.size()), percent ? "%" : ""));
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const auto value = parse_whole_text<double>(text);
  if (!value || !std::isfinite(*value)) return std::nullopt;
  if (*value == 0) return 0.0;  // Not -0, which would print as another spec.
  return percent ? tidy_decimal(*value / 100) : *value;
}

double Fraction::value() const { return below == 1 ? above : tidy_decimal(above / below); }

std::optional<Fraction> parse_fraction(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto above = parse_real(text.substr(0, slash));
  const auto below = slash == std::string_view::npos ? 1 : parse_real(text.substr(slash + 1));
  return above && below > 0 ? std::optional(Fraction{*above, *below}) : std::nullopt;
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  if (const auto exact = parse_whole_text<std::uint64_t>(text)) return exact;
  const auto value = text.ends_with('%') ? std::nullopt : parse_real(text);
  if (!value || *value < 0 || *value >= 0x1p64 || *value != std::floor(*value)) return std::nullopt;
  return static_cast<std::uint64_t>(*value);
}

double tidy_decimal(double value) { return parse_whole_text<double>(fmt::format("{:.15g}", value)).value_or(value); }

std::string format_real(double value) { return fmt::format("{}", value); }

}  // namespace noisewire
