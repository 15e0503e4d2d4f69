#include "sender/progress.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "common/support/text.h"
#include "report/figures.h"

namespace noisewire {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kBarWidth = 16;
constexpr const char* kClearLine = "\r\x1b[K";

/// How far the point is toward the nearest of its limits.
double share_done(const StopRule& rule, const Measurement& measurement) {
  const Tally& tally = measurement.tally;
  const auto share = [](double done, auto limit) { return limit ? done / static_cast<double>(*limit) : 0; };
  const std::optional file_bytes = measurement.file ? std::optional(measurement.spec.file->bytes + 1) : std::nullopt;
  return std::min(1.0, std::max({share(tally.bits.trials, rule.bits), share(measurement.errors(), rule.errors),
                                 share(measurement.checkpoint.seconds, rule.seconds),
                                 share(measurement.file ? measurement.file->bytes_sent : 0, file_bytes)}));
}

double current_ber(const Measurement& measurement) {
  const Tally& tally = measurement.tally;
  if (!measurement.spec.tilt || tally.bits.trials == 0) return tally.bits.rate();
  return tally.weighted.bits * std::exp(tally.weighted.log_largest) / static_cast<double>(tally.bits.trials);
}

std::string duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

std::string progress_line(const StopRule& rule, std::size_t index, std::size_t points, const Measurement& measurement,
                          std::size_t width) {
  const double done = share_done(rule, measurement);
  std::string line = fmt::format("[{:-<{}}] {:3.0f}%", std::string(static_cast<std::size_t>(done * kBarWidth), '#'),
                                 kBarWidth, 100 * done);
  if (done > 0) line += "  " + duration(measurement.checkpoint.seconds * (1 - done) / done) + " left";
  line += measurement.tally.bits.errors == 0 ? "  no errors yet" : "  BER " + format_rate(current_ber(measurement));
  if (points > 1) line += fmt::format("  {}/{}", index + 1, points);
  return printable(fmt::format("{}  {}  {}", line, measurement.spec.channel, measurement.spec.code)).substr(0, width);
}

Progress::Progress(const StopRule& rule, std::size_t points)
    : rule_(rule), points_(points), next_(std::chrono::steady_clock::now() + 300ms) {}

void Progress::show(std::size_t index, const Measurement& measurement) {
  const auto now = std::chrono::steady_clock::now();
  const std::optional<std::size_t> width = terminal_width(STDERR_FILENO);
  if (now < next_ || !width) return;
  next_ = now + 90ms;
  std::fputs((kClearLine + progress_line(rule_, index, points_, measurement, *width - 1)).c_str(), stderr);
  shown_ = true;
}

void Progress::clear() {
  if (std::exchange(shown_, false)) std::fputs(kClearLine, stderr);
}

}  // namespace noisewire
