#include "report/page/series.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "common/codes/catalogue.h"
#include "common/support/format.h"

namespace noisewire {
namespace {

bool is_lesser_default(const Spec& link, const Spec::Setting& setting) {
  const std::vector<Param>& params = find_entry(code_catalogue(), link.name, "code").about.params;
  const auto param = std::ranges::find(params, setting.key, &Param::key);
  return param != params.begin() && param != params.end() && param->initial == setting.value && setting.key != "rate";
}

/// Still specs that can be typed back in. Codes from another version keep their names in full.
std::vector<Setup> with_short_codes(std::vector<Setup> setups) {
  try {
    std::set<std::pair<std::string, std::string>> telling;
    for (const Setup& setup : setups)
      for (const Spec& link : parse_chain(setup.code))
        for (const Spec::Setting& setting : link.settings)
          if (!is_lesser_default(link, setting)) telling.emplace(link.name, setting.key);
    for (Setup& setup : setups) {
      std::vector<Spec> chain = parse_chain(setup.code);
      for (Spec& link : chain)
        std::erase_if(link.settings,
                      [&](const Spec::Setting& each) { return !telling.contains({link.name, each.key}); });
      setup.code = format_chain(chain);
    }
  } catch (const BadInput&) {
    return setups;
  }
  return setups;
}

}  // namespace

std::optional<Sample> sample_of(double x, const Estimate& estimate) {
  if (!estimate.value) return std::nullopt;
  if (*estimate.value == 0) return Sample{.x = x, .y = *estimate.high, .is_bound = true};
  return Sample{x, *estimate.value, estimate.low, estimate.high};
}

bool has_bounds(const Chart& chart) {
  return std::ranges::any_of(
      chart.series, [](const Series& series) { return std::ranges::any_of(series.samples, &Sample::is_bound); });
}

void add_key_to_bounds(Chart& chart) {
  if (has_bounds(chart)) chart.series.push_back({.name = "upper bound", .colour = kGrey, .form = Form::kBoundKey});
}

Setup setup_of(const PointResult& point) {
  return {point.code, point.channel, point.assume == point.channel ? "" : point.assume};
}

std::vector<std::string> names_of(const std::vector<Setup>& setups) {
  const bool with_channel = std::ranges::adjacent_find(setups, std::not_equal_to(), &Setup::channel) != setups.end();
  std::vector<std::string> names;
  std::map<std::string, int> uses;
  for (const Setup& setup : with_short_codes(setups)) {
    std::string name = with_channel ? setup.code + " on " + setup.channel : setup.code;
    if (!setup.assume.empty())
      name += setup.assume == "learn" ? ", learning the channel" : ", assuming " + setup.assume;
    names.push_back(++uses[name] == 1 ? name : fmt::format("{} ({})", name, uses[name]));
  }
  return names;
}

std::string noting_absence(const std::string& name, const Series& series) {
  return series.samples.empty() ? name + " (no estimate)" : name;
}

std::string label_of(const std::string& key) {
  return key == "ebn0" ? "Eb/N0 (dB)" : key == "esn0" ? "Es/N0 (dB)" : key;
}

std::vector<double> spaced(double first, double last, int count, bool logarithmic) {
  std::vector<double> values;
  for (int at = 0; at < count; ++at) {
    const double share = at / (count - 1.0);
    values.push_back(logarithmic ? first * std::pow(last / first, share) : std::lerp(first, last, share));
  }
  return values;
}

}  // namespace noisewire
