#include "sender/sweep_values.h"

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>

#include "common/spec/numbers.h"
#include "common/spec/quoting.h"
#include "common/spec/spec.h"
#include "common/support/errors.h"
#include "common/support/lines.h"

namespace noisewire {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

std::vector<std::string> split(const std::string& text, char mark) {
  std::vector<std::string> parts;
  boost::split(parts, text, [mark](char letter) { return letter == mark; });
  for (std::string& part : parts) boost::trim(part);
  return parts;
}

void check_size(double points) {
  if (!(points <= kMaxPoints)) throw BadInput("the sweep has {:g} values; the most is {}", points, kMaxPoints);
}

std::vector<double> linear_range(double from, double step, double to) {
  const double points = std::floor(std::abs((to - from) / step) + 1e-9) + 1;
  check_size(points);
  // Rounding to twelve digits of the step turns -0.3 + 3 * 0.1 into 0.
  const double scale = std::pow(10, std::ceil(std::log10(std::abs(step))));
  std::vector<double> values(static_cast<std::size_t>(points));
  for (std::size_t at = 0; at < values.size(); ++at) {
    const double value = from + static_cast<double>(at) * std::copysign(step, to - from);
    values[at] = at == 0 ? from : tidy_decimal(std::round(value / scale * 1e12) / 1e12 * scale);
  }
  return values;
}

std::vector<double> log_range(double from, std::uint64_t points, double to, bool whole) {
  check_size(static_cast<double>(points));
  std::vector<double> values(points);
  for (std::size_t at = 0; at < points; ++at) {
    const double value = from * std::pow(to / from, static_cast<double>(at) / static_cast<double>(points - 1));
    values[at] = whole ? std::round(value) : parse_real(fmt::format("{:.12g}", value)).value_or(value);
  }
  return values;
}

std::vector<double> expand_range(const std::string& text, bool whole) {
  const std::vector<std::string> parts = split(text, ':');
  const auto from = parse_real(parts.front()), to = parse_real(parts.back());
  if (parts.size() == 3 && from && to) {
    if (const auto step = parse_real(parts[1]); step && *step != 0) return linear_range(*from, *step, *to);
    const std::string middle = normal_name(parts[1]);
    const auto points = middle.starts_with("log") ? parse_count(middle.substr(3)) : std::nullopt;
    if (points >= 2U && *from > 0 && *to > 0) return log_range(*from, *points, *to, whole);
  }
  throw BadInput(
      "'{}' is not a range; write from:step:to with decimal points, or from:log7:to for seven values between "
      "positive ends",
      text);
}

}  // namespace

std::vector<std::string> list_values(const std::string& text) {
  std::vector<std::string> values;
  for (std::string_view rest = text;; rest.remove_prefix(1)) {
    rest = trimmed(rest, kBlanks);
    const std::string quoted = take_quoted(rest).value_or("");
    const std::string_view bare = rest.substr(0, rest.find(','));
    values.push_back(quoted + std::string(trimmed(bare, kBlanks)));
    rest.remove_prefix(bare.size());
    if (rest.empty()) return values;
  }
}

std::vector<std::string> expand_values(std::string_view text, bool whole) {
  std::vector<std::string> values;
  for (const std::string& item : list_values(std::string(trimmed(text, " []")))) {
    if (item.find(':') != std::string::npos) {
      for (const double value : expand_range(item, whole)) values.push_back(format_real(value));
    } else if (item.size() > 1 && item[0] == '0' && parse_count(item) &&
               item.find_first_of(".eE") == std::string::npos) {
      throw BadInput("'{}' looks like decimal commas; decimals take a point, and commas separate values", text);
    } else if (!parse_real(item) && item.find_first_of("; \t") != std::string::npos) {
      throw BadInput("'{}' is not a number; decimals take a point, and commas separate values", item);
    } else if (!item.empty()) {
      values.push_back(item);
    }
    check_size(static_cast<double>(values.size()));
  }
  if (values.empty()) throw BadInput("the sweep has no values; write KEY=VALUES, as in p=0.01,0.02");
  return values;
}

}  // namespace noisewire
