#include "sender/plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "common/codes/catalogue.h"
#include "common/noise/catalogue.h"
#include "common/spec/numbers.h"
#include "sender/sweep_values.h"

namespace noisewire {
namespace {

/// A code's links and, last, its channel.
using Setup = std::vector<Spec>;

const Described& entry_of(const Setup& setup, std::size_t at) {
  return at + 1 == setup.size() ? find_entry(channel_catalogue(), setup[at].name, "channel").about
                                : find_entry(code_catalogue(), setup[at].name, "code").about;
}

std::string code_of(const Setup& setup) { return format_chain({setup.begin(), setup.end() - 1}); }
std::string channel_of(const Setup& setup) { return format_chain({setup.back()}); }

Setup parse_setup(const std::string& code, const std::string& channel) {
  Setup setup = parse_chain(code);
  const std::vector<Spec> channels = parse_chain(channel);
  if (channels.size() > 1) make_channel(channel, std::nullopt);  // Which says why not.
  setup.push_back(channels[0]);
  return setup;
}

/// A file that is missing from a list may be half of a path.
void check_files(const std::vector<std::string>& paths) try {
  for (const std::string& path : paths) Attachments::from_disk().get(path);
} catch (const BadInput& error) {
  throw BadInput(R"({}; commas part the files of a sweep, so quote a path that has one: file="a,b",c)", error.what());
}

class Sweep {
 public:
  Sweep(const std::string& text, const std::vector<Setup>& setups) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) throw BadInput("--sweep takes KEY=VALUES, as in p=0.01,0.02, not '{}'", text);
    name_ = normal_name(text.substr(0, equals));
    key_ = name_.substr(name_.find('.') + 1);
    const Param& param = the_one_meaning(setups);
    numeric_ = param.kind == Param::kCount || param.kind == Param::kReal;
    values_ = numeric_ ? expand_values(text.substr(equals + 1), param.kind == Param::kCount)
                       : list_values(text.substr(equals + 1));
    if (param.kind == Param::kFile && values_.size() > 1) check_files(values_);
  }

  const std::string& key() const { return key_; }
  bool numeric() const { return numeric_; }
  const std::vector<std::string>& values() const { return values_; }

  bool overlaps(const Sweep& other) const { return name_ == other.name_ || name_ == other.key_ || key_ == other.name_; }

  /// Which link of the setup has the key.
  std::optional<std::size_t> link_in(const Setup& setup) const {
    std::optional<std::size_t> found;
    for (std::size_t at = 0; at < setup.size(); ++at) {
      const Described& entry = entry_of(setup, at);
      if (std::ranges::none_of(entry.params, [&](const Param& param) { return names(entry, param); })) continue;
      if (found) throw BadInput("--sweep {} could mean two links of {}", name_, code_of(setup));
      found = at;
    }
    return found;
  }

  Setup without_key(Setup setup) const {
    const std::size_t at = link_in(setup).value();
    auto& settings = setup[at].settings;
    const std::vector<Param>& params = entry_of(setup, at).params;
    for (std::size_t place = 0; place < std::min(settings.size(), params.size()); ++place)
      if (settings[place].key.empty() && (place == 0 || params[place].second_positional))
        settings[place].key = params[place].key;
    std::erase_if(settings, [&](const Spec::Setting& setting) { return setting.key == key_; });
    return setup;
  }

  Setup with_value(const Setup& setup, const std::string& value) const {
    Setup changed = without_key(setup);
    changed[link_in(setup).value()].settings.push_back({key_, value});
    return changed;
  }

 private:
  bool names(const Described& entry, const Param& param) const {
    return name_ == param.key || name_ == entry.name + "." + param.key;
  }

  const Param& the_one_meaning(const std::vector<Setup>& setups) const {
    std::vector<const Param*> meanings;
    std::set<std::string> full_names, keys;
    for (const Setup& setup : setups) {
      for (std::size_t at = 0; at < setup.size(); ++at) {
        const Described& entry = entry_of(setup, at);
        for (const Param& param : entry.params) {
          keys.insert(name_ == key_ ? param.key : entry.name + "." + param.key);
          if (!names(entry, param)) continue;
          meanings.push_back(&param);
          full_names.insert(entry.name + "." + param.key + "=");
        }
      }
    }
    if (meanings.empty())
      throw BadInput("no code or channel here has a key '{}' to sweep; {}", name_,
                     suggest(name_, {keys.begin(), keys.end()}));
    // Entries that explain a key in the same words mean the same by it.
    if (std::ranges::any_of(meanings, [&](const Param* other) { return other->help != meanings[0]->help; }))
      throw BadInput("--sweep {} could mean more than one thing; write {}", name_, fmt::join(full_names, " or "));
    return *meanings[0];
  }

  std::string name_, key_;
  bool numeric_ = false;
  std::vector<std::string> values_;
};

void check_size(std::size_t points) {
  if (points > kMaxPoints) throw BadInput("a run may have {} points at most", kMaxPoints);
}

std::vector<Setup> multiply(const std::vector<Setup>& setups, const Sweep& sweep) {
  std::vector<Setup> more;
  for (const Setup& setup : setups) {
    if (!sweep.link_in(setup)) {
      more.push_back(setup);
      continue;
    }
    for (const std::string& value : sweep.values()) more.push_back(sweep.with_value(setup, value));
    check_size(more.size());
  }
  return more;
}

PointSpec specify(const Setup& setup, std::string_view assume) {
  return specify_point(code_of(setup), channel_of(setup), assume);
}

/// Leaves out the settings that vary along a curve, as a default that follows the channel does.
Setup shared_settings(std::span<const PlannedPoint> points) {
  Setup shared = parse_setup(points[0].spec.code, points[0].spec.channel);
  for (const PlannedPoint& point : points) {
    const Setup setup = parse_setup(point.spec.code, point.spec.channel);
    for (std::size_t at = 0; at < shared.size(); ++at) {
      std::erase_if(shared[at].settings, [&](const Spec::Setting& setting) {
        return std::ranges::none_of(setup[at].settings, [&](const Spec::Setting& other) {
          return other.key == setting.key && other.value == setting.value;
        });
      });
    }
  }
  return shared;
}

void add_curve(const Setup& setup, const Sweep& sweep, std::string_view assume, Plan& plan) {
  const bool of_channel = sweep.link_in(setup) == setup.size() - 1;
  std::vector<std::pair<double, PlannedPoint>> by_capacity;
  std::set<double> seen;
  bool by_formula = true;
  for (const std::string& value : sweep.values()) {
    const PlannedPoint point{specify(sweep.with_value(setup, value), assume), plan.curves.size(),
                             parse_real(value).value()};
    if (!seen.insert(point.value).second) continue;
    const Made<ChannelModel> channel = make_channel(point.spec.channel, point.spec.shape.rate());
    by_formula = channel->basis() == Basis::kFormula;
    by_capacity.emplace_back(of_channel && by_formula ? channel->capacity() : 0, point);
  }
  std::ranges::stable_sort(by_capacity, {}, [](const auto& entry) { return entry.first; });
  for (const auto& entry : by_capacity) plan.points.push_back(entry.second);

  const Setup fixed = sweep.without_key(shared_settings(std::span(plan.points).last(by_capacity.size())));
  plan.curves.push_back({.code = code_of(fixed),
                         .channel = channel_of(fixed),
                         .key = sweep.key(),
                         .of_channel = of_channel,
                         .by_formula = by_formula});
}

void check_attachments(const Plan& plan) {
  Attachments::Map all;
  for (const PlannedPoint& point : plan.points)
    all.insert(point.spec.attachments.held().begin(), point.spec.attachments.held().end());
  std::uint64_t bytes = 0;
  for (const auto& [path, attachment] : all) bytes += attachment->text.size();
  if (bytes > kMaxAttachmentBytes)
    throw BadInput("this run's matrices and traces have {} bytes; the most is {} MiB in all", bytes,
                   kMaxAttachmentBytes >> 20);
}

}  // namespace

PointResult& PlannedPoint::add_to(Results& results) const {
  if (curve) {
    results.curves[*curve].points.push_back(results.points.size());
    results.curves[*curve].values.push_back(value);
  }
  return results.points.emplace_back();
}

Plan make_plan(const std::vector<std::string>& codes, const std::vector<std::string>& channels,
               const std::vector<std::string>& sweeps, std::string_view assume) {
  check_size(codes.size() * channels.size());
  std::vector<Setup> setups;
  for (const std::string& code : codes)
    for (const std::string& channel : channels) setups.push_back(parse_setup(code, channel));

  std::optional<Sweep> axis;
  std::vector<Sweep> seen;
  for (const std::string& text : sweeps) {
    Sweep sweep(text, setups);
    for (const Sweep& other : seen)
      if (sweep.overlaps(other)) throw BadInput("{} is swept twice; give all its values in one --sweep", sweep.key());
    seen.push_back(sweep);
    if (!axis && sweep.numeric()) {
      axis = std::move(sweep);
    } else {
      setups = multiply(setups, sweep);
    }
  }
  if (axis) multiply(setups, *axis);  // Refuses too many points before any is made.

  Plan plan;
  for (const Setup& setup : setups) {
    if (axis && axis->link_in(setup)) {
      add_curve(setup, *axis, assume, plan);
    } else {
      plan.points.push_back({specify(setup, assume)});
    }
  }
  check_attachments(plan);
  return plan;
}

}  // namespace noisewire
