#include "report/capacity_notes.h"

#include "common/spec/spec.h"

namespace noisewire {

std::optional<std::string> capacity_basis_of(const ChannelModel& channel) {
  if (channel.basis() == Basis::kFormula) return std::nullopt;
  return channel.basis() == Basis::kFitted ? "fitted" : "measured";
}

std::string capacity_label(const std::optional<std::string>& basis) {
  if (!basis) return "";
  return basis == "fitted" ? " (of the fitted model)" : " (measured estimate)";
}

std::optional<double> capacity_uniform_of(const ChannelModel& channel) {
  return channel.drop_chance() ? std::optional(channel.uniform_capacity()) : std::nullopt;
}

std::string meaning_of_a_mark(const std::string& channel_spec) {
  const Spec spec = parse_chain(channel_spec).front();
  const auto span = std::ranges::find(spec.settings, "span", &Spec::Setting::key);
  if (span == spec.settings.end()) return "";
  return span->value == "1" ? "one bit" : "a packet of " + span->value + " bits";
}

}  // namespace noisewire
