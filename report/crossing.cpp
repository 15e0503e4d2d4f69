#include "report/crossing.h"

#include <cmath>
#include <numeric>

#include "common/noise/catalogue.h"
#include "common/spec/numbers.h"
#include "common/theory/limit.h"

namespace noisewire {
namespace {

/// Error rates fall along a straight line against dB, and against the logarithm of anything else.
double interpolate(const std::string& key, double from, double to, double share) {
  return is_decibels(key) ? std::lerp(from, to, share) : from * std::pow(to / from, share);
}

const Estimate& estimate_at(const Results& results, const Curve& curve, std::size_t at) {
  const PointResult& point = results.points[curve.points[at]];
  return results.target.measure == "ber" ? point.ber : point.fer;
}

void find_best(const Results& results, Curve& curve) {
  double least = 2;
  for (std::size_t at = 0; at < curve.points.size(); ++at) {
    const double rate = estimate_at(results, curve, at).value.value_or(least);
    if (rate < least) curve.best = curve.values[at];
    least = std::min(least, rate);
  }
}

/// Whether the channel on the way to point `at` is worse than at the point before, as from p = 0.1 to p = 0.99.
bool worsens_between(const Results& results, const Curve& curve, std::size_t at) {
  const PointResult& before = results.points[curve.points[at - 1]];
  const auto halfway =
      remake_channel(channel_at(curve, std::midpoint(curve.values[at - 1], curve.values[at])), before.rate);
  return halfway && halfway->capacity() < before.capacity;
}

void interpolate_crossing(const Results& results, Curve& curve) {
  const double target = results.target.value;
  for (std::size_t at = 1; at < curve.points.size(); ++at) {
    const Estimate before = estimate_at(results, curve, at - 1), after = estimate_at(results, curve, at);
    if (!before.value || !after.value) continue;
    if (*before.value <= target || (*after.value > 0 ? *after.value : *after.high) > target) continue;
    const double from = curve.values[at - 1], to = curve.values[at];
    // No line can be drawn to a point with no errors, to a key of 0 on a log scale, or across a useless channel.
    curve.crossing_is_bound =
        *after.value == 0 || (!is_decibels(curve.key) && from * to <= 0) || worsens_between(results, curve, at);
    const double share = std::log(*before.value / target) / std::log(*before.value / *after.value);
    curve.crossing = curve.crossing_is_bound ? to : interpolate(curve.key, from, to, share);
  }
}

}  // namespace

std::shared_ptr<const ChannelModel> remake_channel(const std::string& spec, double rate) {
  try {
    const auto channel = make_channel(spec, rate, Attachments()).object;
    return channel->basis() == Basis::kFormula ? channel : nullptr;
  } catch (const BadInput&) {
    return nullptr;
  }
}

std::string channel_at(const Curve& curve, double value) {
  std::vector<Spec> spec = parse_chain(curve.channel);
  if (curve.of_channel) spec[0].settings.push_back({curve.key, format_real(value)});
  return format_chain(spec);
}

void find_crossing(const Results& results, Curve& curve) {
  curve.crossing = curve.gap = curve.share_of_capacity = std::nullopt;
  if (curve.is_ordered()) interpolate_crossing(results, curve);
  if (curve.of_channel && !curve.by_formula && curve.points.size() > 1) find_best(results, curve);
  if (!curve.crossing) return;
  if (curve.limit) curve.gap = std::abs(*curve.crossing - *curve.limit);
  const double rate = results.points[curve.points.back()].rate;
  const auto channel = remake_channel(channel_at(curve, *curve.crossing), rate);
  if (channel && channel->capacity() > 0) curve.share_of_capacity = rate / channel->capacity();
}

bool lacks_bits_for_target(const Results& results, const Curve& curve) {
  const Estimate& cleanest = estimate_at(results, curve, curve.points.size() - 1);
  return cleanest.value == 0.0 && cleanest.high > results.target.value;
}

void add_crossings(Results& results) {
  for (Curve& curve : results.curves) {
    if (!curve.of_channel || curve.points.empty()) continue;
    const PointResult& cleanest = results.points[curve.points.back()];
    if (curve.by_formula) curve.limit = limit_of(cleanest.channel, curve.key, cleanest.rate);
    find_crossing(results, curve);
  }
}

}  // namespace noisewire
