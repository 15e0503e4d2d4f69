#include "cli/advise/advice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "common/support/text.h"
#include "report/fields.h"
#include "report/figures.h"
#include "report/json_fields.h"
#include "report/sections.h"

namespace noisewire::advise {
namespace {

constexpr std::array kVerdicts = {"misses", "uncountable", "unconfirmed", "confirmed", "exact"};
constexpr std::array kMeasures = {"ber", "fer", "packet_loss"};

/// Why there is no best code.
std::string reason(const Advice& advice) {
  const Goal& goal = advice.goal;
  if (advice.interrupted) return "The search was interrupted before a winner was confirmed.";
  if (advice.entries.empty())
    return fmt::format("No code of these families fits in a delay of {} bits.", format_count(goal.max_delay));
  const Trial& nearest = advice.entries[0].trial;
  const std::string why = nearest.point.capacity < 1e-12 ? "The channel has no capacity, so no code can meet"
                          : advice.uncounted.empty()     ? "No candidate meets"
                                                         : "No candidate can be shown to meet";
  return fmt::format("{} the target. The nearest has a {} of up to {}, which is {:.4g} times the target.", why,
                     goal.name(), format_rate(nearest.bound), nearest.bound.value_or(1) / goal.target);
}

std::string uncounted_note(const Advice& advice) {
  const std::string note = fmt::format("Some codes of {} were left out, as ", fmt::join(advice.uncounted, ", "));
  if (!advice.budget_needed)
    return note + "the trace is too short to show this target. Try the model that noisewire fit finds for it.";
  const double unit = std::pow(10, std::floor(std::log10(*advice.budget_needed)));
  return note + fmt::format("counting their errors at this target takes --budget {:.0e} or more.",
                            std::ceil(*advice.budget_needed / unit) * unit);
}

std::vector<std::string> notes_on(const Advice& advice) {
  std::vector<std::string> notes;
  if (advice.best() == nullptr) notes.push_back(reason(advice));
  if (advice.best() != nullptr && advice.interrupted)
    notes.emplace_back("The search was interrupted before the runners-up were confirmed.");
  if (std::ranges::any_of(advice.entries, &Entry::burst_aware))
    notes.emplace_back(
        "A burst-aware decoder infers where the bursts lie. An ordinary modem has none, and does worse.");
  if (!advice.uncounted.empty()) notes.push_back(uncounted_note(advice));
  if (advice.on_trace && advice.best() != nullptr)
    notes.emplace_back("A trace has no fresh noise: these codes were chosen and confirmed on the same recording.");
  return notes;
}

Section ranking(const Advice& advice) {
  Section section;
  section.set_headings({"family", "rate", "of capacity", "delay, bits", "speed",
                        fmt::format("{} at most", advice.goal.name()), "verdict"});
  for (const auto& [family, trial, burst_aware] : advice.entries) {
    const PointResult& point = trial.point;
    section.add_row({family, format_fixed(point.rate, 4), format_percent(point.share_of_capacity),
                     format_count(point.delay_bits), point.frames > 0 ? format_speed(point.bits_per_second) : "",
                     format_rate(trial.bound),
                     fmt::format("{}{}", kVerdicts.at(trial.verdict), burst_aware ? ", burst-aware" : "")});
  }
  return section;
}

}  // namespace

std::string to_table(const Advice& advice) {
  const Goal& goal = advice.goal;
  Section question{
      .facts = {{"channel", printable(goal.channel)}, {"target", fmt::format("{} {:g}", goal.name(), goal.target)}}};
  if (goal.packet_bytes > 0) question.facts.emplace_back("packets", format_count(goal.packet_bytes) + " bytes");
  question.facts.emplace_back("delay", fmt::format("up to {} bits", format_count(goal.max_delay)));
  if (const Entry* best = advice.best()) question.facts.emplace_back("best", best->trial.point.code);

  std::vector<Section> sections = {question};
  if (!advice.entries.empty()) {
    sections.push_back(ranking(advice));
    Section& specs = sections.emplace_back();
    for (const Entry& entry : advice.entries) specs.facts.emplace_back(entry.family, entry.trial.point.code);
  }
  sections.back().notes = notes_on(advice);
  return to_text(sections);
}

std::string to_json(const Advice& advice) {
  const Goal& goal = advice.goal;
  const Entry* best = advice.best();
  Json document = {
      {"format", kResultsFormat},
      {"version", kVersion},
      {"revision", kSimulationRevision},
      {"seed", goal.seed},
      {"goal", {{"measure", kMeasures.at(goal.measure)}, {"value", goal.target}, {"max_delay", goal.max_delay}}},
      {"best", best != nullptr ? Json(best->trial.point.code) : Json()},
      {"reason", best != nullptr ? Json() : Json(reason(advice))},
      {"uncounted", advice.uncounted},
      {"budget_needed", JsonWriter::write(advice.budget_needed)},
      {"points", Json::array()}};
  for (Entry entry : advice.entries) {
    Json& point = document["points"].emplace_back(JsonWriter::write(entry.trial.point));
    point.update({{"family", entry.family},
                  {"verdict", kVerdicts.at(entry.trial.verdict)},
                  {"bound", JsonWriter::write(entry.trial.bound)},
                  {"burst_aware", entry.burst_aware},
                  {"seed", entry.trial.spec.seed}});
  }
  return dump_json(document);
}

}  // namespace noisewire::advise
