#include "common/theory/limit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/math/roots.h"
#include "common/noise/catalogue.h"
#include "common/spec/numbers.h"

namespace noisewire {
namespace {

Spec full_spec_of(std::string_view channel_spec, double rate) {
  return parse_chain(make_channel(channel_spec, rate).spec).front();
}

/// The channels that differ from a given one in one key.
class Family {
 public:
  Family(std::string_view channel_spec, std::string_view key, double rate)
      : spec_(full_spec_of(channel_spec, rate)), key_(key), rate_(rate) {
    const Described& about = find_entry(channel_catalogue(), spec_.name, "channel").about;
    const std::string typed = Params(about, spec_).choice(key);
    const Param& param = *std::ranges::find(about.params, key, &Param::key);
    if (param.kind != Param::kReal) throw BadInput("{}: {} is not a real number, so it has no limit", about.name, key);
    start_ = parse_real(typed).value();
    lowest_ = last_valid_toward(param.min);
    highest_ = last_valid_toward(param.max);
  }

  double start() const { return start_; }
  double spare_capacity(double value) const { return channel_at(value)->capacity() - rate_; }

  /// Rising values that span the valid range, in steps that grow with the distance from the start.
  std::vector<double> ladder() const {
    const double span = highest_ - lowest_;
    std::vector<double> values = {lowest_, start_, highest_};
    for (double step = std::clamp(std::abs(start_) / 2, span * 1e-9, span / 16); step < span; step *= 4)
      for (const double value : {start_ - step, start_ + step})
        if (value > lowest_ && value < highest_) values.push_back(value);
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
  }

 private:
  Made<ChannelModel> channel_at(double value) const {
    Spec changed = spec_;
    std::ranges::find(changed.settings, key_, &Spec::Setting::key)->value = format_real(value);
    return make_channel(format_chain({changed}), rate_);
  }

  bool is_valid(double value) const {
    try {
      channel_at(value);
      return true;
    } catch (const BadInput&) {
      return false;
    }
  }

  /// The other keys may leave this one less than its whole range.
  double last_valid_toward(double end) const {
    if (is_valid(end)) return end;
    double valid = start_;
    for (int halving = 0; halving < 50; ++halving) {
      const double middle = std::midpoint(valid, end);
      (is_valid(middle) ? valid : end) = middle;
    }
    return valid;
  }

  Spec spec_;
  std::string key_;
  double rate_;
  double start_ = 0, lowest_ = 0, highest_ = 0;
};

using Bracket = std::pair<double, double>;

/// Stretches of the key that may each hold one limit.
std::vector<Bracket> brackets_of(const Family& family) {
  const std::vector<double> values = family.ladder();
  std::vector<double> spare(values.size());
  std::ranges::transform(values, spare.begin(), [&](double value) { return family.spare_capacity(value); });

  std::vector<Bracket> brackets;
  for (std::size_t at = 1; at < values.size(); ++at)
    if ((spare[at - 1] > 0) != (spare[at] > 0)) brackets.emplace_back(values[at - 1], values[at]);
  if (!brackets.empty()) return brackets;

  // Two limits may lie between neighbours, as they do either side of p = 1/2 at a low rate.
  const double sign = spare.front() > 0 ? 1 : -1;
  const std::size_t closest = std::ranges::min_element(spare, {}, [&](double x) { return sign * x; }) - spare.begin();
  const double low = values[closest - (closest > 0)], high = values[std::min(closest + 1, values.size() - 1)];
  const double turn = find_minimum([&](double value) { return sign * family.spare_capacity(value); }, low, high);
  return {{low, turn}, {turn, high}};
}

}  // namespace

std::optional<double> limit_of(std::string_view channel_spec, std::string_view key, double rate) {
  const Family family(channel_spec, key, rate);
  // Capacity rounds to 0 or 1 at finite noise levels, which would pass for limits.
  if (rate <= 0 || rate >= 1) return std::nullopt;

  std::optional<double> nearest;
  for (const auto& [low, high] : brackets_of(family)) {
    const auto limit = find_root([&](double value) { return family.spare_capacity(value); }, low, high);
    if (limit && (!nearest || std::abs(*limit - family.start()) < std::abs(*nearest - family.start()))) nearest = limit;
  }
  return nearest;
}

std::string noise_key(std::string_view channel_spec) {
  constexpr double kAnyRate = 1;
  return full_spec_of(channel_spec, kAnyRate).settings.at(0).key;
}

}  // namespace noisewire
