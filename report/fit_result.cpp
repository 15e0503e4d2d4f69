#include "report/fit_result.h"

#include <cmath>

#include "common/bits/bit_ops.h"
#include "common/noise/fitting/baum_welch.h"
#include "common/noise/fitting/fit.h"
#include "common/noise/fitting/run_lengths.h"
#include "report/figures.h"
#include "report/json_fields.h"
#include "report/sections.h"
#include "report/text_layout.h"

namespace noisewire {
namespace {

std::string independent_spec(double rate, bool erasures) {
  return fmt::format("{}:p={:.15g}", erasures ? "bec" : "bsc", rate);
}

std::string gilbert_spec(const ErrorChain& chain, bool erasures) {
  return fmt::format("gilbert:p={:.15g},r={:.15g},good={:.15g},bad={:.15g}{}", round_chance(chain.to_bad),
                     round_chance(chain.to_good), chain.good, chain.bad, erasures ? ",as=erasures" : "");
}

FittedModel against(std::string spec, const Fit& fit, const Fit& rival) {
  return {std::move(spec), fit.description_bits(), fit.parameter_bits,
          1 / (1 + std::exp2(fit.description_bits() - rival.description_bits()))};
}

/// Lengths 1 to 4 stand alone, and ranges then double. The last has no end.
std::vector<BurstCount> count_bursts(ConstBits marks, const ErrorChain& independent, const ErrorChain& gilbert) {
  std::vector<BurstCount> bursts;
  const std::map<std::size_t, std::uint64_t> seen = count_runs(marks);
  auto next = seen.begin();
  for (std::size_t shortest = 1; next != seen.end();) {
    const std::size_t longest = shortest <= 4 ? shortest : 2 * (shortest - 1);
    BurstCount& range = bursts.emplace_back(BurstCount{.shortest = shortest});
    for (; next != seen.end() && next->first <= longest; ++next) range.seen += next->second;
    if (next != seen.end()) range.longest = longest;
    const auto expected = [&](const ErrorChain& chain) {
      const double longer = range.longest ? expected_runs(chain, marks.size, longest + 1) : 0;
      return std::max(0.0, expected_runs(chain, marks.size, shortest) - longer);
    };
    range.independent = expected(independent);
    range.gilbert = expected(gilbert);
    shortest = longest + 1;
  }
  return bursts;
}

std::string table_of(const std::vector<FittedModel>& models) {
  Section section;
  section.set_headings({"model of the marks", "description in bits", "for parameters", "posterior"});
  for (const FittedModel& model : models) {
    section.add_row({model.channel, format_fixed(model.description_bits, 1), format_fixed(model.parameter_bits, 1),
                     fmt::format("{:.3g}", model.posterior)});
  }
  return grid(section.table);
}

std::string lengths_in(const BurstCount& range) {
  if (!range.longest) return fmt::format("{} or more", range.shortest);
  return range.longest == range.shortest ? std::to_string(range.shortest)
                                         : fmt::format("{} to {}", range.shortest, *range.longest);
}

std::string table_of(const std::vector<BurstCount>& bursts, const std::string& independent_name) {
  Section section;
  section.set_headings({"1s in a row", "seen", independent_name + " expects", "gilbert expects"});
  for (const BurstCount& range : bursts) {
    section.add_row({lengths_in(range), std::to_string(range.seen), format_fixed(range.independent, 1),
                     format_fixed(range.gilbert, 1)});
  }
  return grid(section.table);
}

std::string verdict(const FitResult& result) {
  const double saved = result.models[0].description_bits - result.models[1].description_bits;
  const double digits = std::abs(saved) * std::log10(2);
  const std::string odds = digits < 3 ? fmt::format("{:.3g}", std::pow(10, digits)) : fmt::format("10^{:.0f}", digits);
  return fmt::format("The odds are {} to 1 that the marks {}.\n", odds, saved > 0 ? "have memory" : "are independent");
}

}  // namespace

void visit_fields(FittedModel& it, auto& visit) {
  visit.always("channel", it.channel);
  visit.always("description_bits", it.description_bits);
  visit.always("parameter_bits", it.parameter_bits);
  visit.always("posterior", it.posterior);
}

void visit_fields(BurstCount& it, auto& visit) {
  visit.always("shortest", it.shortest);
  visit.always("longest", it.longest);
  visit.always("seen", it.seen);
  visit.always("independent", it.independent);
  visit.always("gilbert", it.gilbert);
}

void visit_fields(FitResult& it, auto& visit) {
  visit.always("marks", it.marks);
  visit.always("ones", it.ones);
  visit.always("mark", it.mark);
  visit.always("span", it.span);
  visit.always("as", it.as);
  visit.always("best", it.best);
  visit.always("models", it.models);
  visit.always("bursts", it.bursts);
}

FitResult fit_models(ConstBits marks, const MarkMeaning& meaning) {
  const Fit independent = fit_bsc(marks), gilbert = fit_gilbert(marks);
  const ErrorChain best = spread_over_bits(briefer(independent, gilbert).chain, meaning.span);
  return {
      .marks = marks.size,
      .ones = count_ones(marks),
      .span = meaning.span,
      .mark = meaning.span == 1 ? "bit" : "packet",
      .as = meaning.erasures ? "erasures" : "flips",
      .best = best.memoryless() ? independent_spec(best.good, meaning.erasures) : gilbert_spec(best, meaning.erasures),
      .models = {against(independent_spec(independent.chain.good, meaning.erasures), independent, gilbert),
                 against(gilbert_spec(gilbert.chain, meaning.erasures), gilbert, independent)},
      .bursts = count_bursts(marks, independent.chain, gilbert.chain)};
}

std::string to_table(const FitResult& result) {
  const std::string& independent = result.models[0].channel;
  const std::string each = result.span == 1 ? "a bit; for a log of packets, give their length in bits with --span"
                                            : "a packet of " + format_count(result.span) + " bits";
  std::string text = list_rows(
      {{"marks", format_count(result.marks)}, {result.as, format_count(result.ones)}, {"each mark is", each}});
  text += '\n' + table_of(result.models) + '\n';
  if (!result.bursts.empty()) text += table_of(result.bursts, independent.substr(0, independent.find(':'))) + '\n';
  return text + verdict(result) + (result.span == 1 ? "To simulate it" : "To come near it bit by bit") +
         ": --channel " + result.best + '\n';
}

std::string to_json(FitResult result) { return dump_json(JsonWriter::write(result)); }

}  // namespace noisewire
