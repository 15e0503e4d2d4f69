#include "report/explanation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "common/support/text.h"

namespace noisewire {
namespace {

constexpr std::size_t kMostMessagesShown = 8;

/// Bit 0 comes first.
std::string digits(std::uint64_t word, std::size_t count, std::uint64_t erased = 0) {
  std::string text;
  for (; text.size() < count; word >>= 1, erased >>= 1) text += (erased & 1) != 0 ? '?' : "01"[word & 1];
  return text;
}

/// Counted from 1.
std::string places(std::uint64_t word) {
  std::vector<int> ones;
  for (; word != 0; word &= word - 1) ones.push_back(std::countr_zero(word) + 1);
  return ones.empty() ? "none" : fmt::format("{}", fmt::join(ones, " "));
}

std::string chance(double value) { return fmt::format("{:.4g}", value); }

/// Also where it is too small for a double.
std::string chance_from_log(double log) {
  const double value = std::exp(log);
  return std::isnormal(value) || std::isinf(log) ? chance(value) : fmt::format("10^{:.6g}", log / std::numbers::ln10);
}

bool tied(double a, double b) { return std::abs(a - b) <= 1e-9 * a; }

Section overview(const Explanation& it) {
  Section section{.facts = {{"code", printable(it.code)}, {"channel", printable(it.channel)}}};
  if (it.word.samples.empty()) {
    section.facts.emplace_back("received", digits(it.word.bits, it.word.n, it.word.erased));
  } else {
    section.facts.emplace_back("received", fmt::format("{:+}", fmt::join(it.word.samples, " ")));
    section.facts.emplace_back("signs", digits(it.word.bits, it.word.n) + " (0 is sent as +1, and 1 as -1)");
  }
  return section;
}

Section vote(const ReceivedWord& word) {
  const int ones = std::popcount(word.bits), erased = std::popcount(word.erased);
  Section section{.heading = "Vote",
                  .facts = {{"for 0", std::to_string(word.n - ones - erased)}, {"for 1", std::to_string(ones)}}};
  if (erased > 0) section.facts.emplace_back("erased", std::to_string(erased));
  if (!word.samples.empty())
    section.facts.emplace_back("sum", fmt::format("{:+.6g}", std::reduce(word.samples.begin(), word.samples.end())));
  return section;
}

std::string meaning_of_syndrome(const Explanation& it, std::uint64_t failed, std::uint64_t unknown) {
  if (unknown != 0) return "a check with one erased bit tells what that bit was";
  if (failed == 0) return "this is a codeword";
  std::uint64_t suspects = UINT64_MAX;
  for (std::size_t at = 0; at < it.checks.size(); ++at)
    suspects &= ((failed >> at) & 1) != 0 ? it.checks[at] : ~it.checks[at];
  if (suspects == 0) return "no single flip explains it";
  return std::has_single_bit(suspects) ? "a flip of bit " + places(suspects) + " would explain it"
                                       : "a flip of any of bits " + places(suspects) + " would explain it";
}

Section syndrome(const Explanation& it) {
  Section section{.heading = "Parity checks"};
  section.set_headings({"check", "bits", "result"});
  std::uint64_t failed = 0, unknown = 0;
  for (std::size_t at = 0; at < it.checks.size(); ++at) {
    const bool open = (it.checks[at] & it.word.erased) != 0;
    const bool fails = std::popcount(it.checks[at] & (it.word.bits ^ it.hypotheses[0].codeword)) % 2 != 0;
    section.add_row({std::to_string(at + 1), places(it.checks[at]), open ? "unknown" : fails ? "fails" : "holds"});
    failed |= std::uint64_t{fails} << at;
    unknown |= std::uint64_t{open} << at;
  }
  section.notes = {fmt::format("The syndrome is {}: {}.", digits(failed, it.checks.size(), unknown),
                               meaning_of_syndrome(it, failed, unknown))};
  return section;
}

Section messages(const Explanation& it) {
  Section section{.heading = "Bayes' rule: posterior = prior x likelihood / evidence"};
  section.set_headings({"message", "codeword", "differs at", "prior",
                        it.word.samples.empty() ? "likelihood" : "likelihood (density)", "posterior"});
  const double prior = 1.0 / it.hypotheses.size();
  const std::span<const Hypothesis> all = it.hypotheses, shown = all.first(std::min(all.size(), kMostMessagesShown));
  for (const Hypothesis& one : shown) {
    section.add_row({digits(one.message, it.k), digits(one.codeword, it.word.n),
                     places((one.codeword ^ it.word.bits) & ~it.word.erased), chance(prior),
                     chance_from_log(one.log_likelihood), chance(one.posterior)});
  }
  if (shown.size() < all.size()) {
    double rest = 0;
    for (const Hypothesis& one : all.subspan(shown.size())) rest += one.posterior;
    section.notes = {
        fmt::format("The other {} messages share a posterior of {}.", all.size() - shown.size(), chance(rest))};
  }
  section.notes.push_back(fmt::format("The evidence, the sum of prior x likelihood over all messages, is {}.",
                                      chance_from_log(all[0].log_likelihood + std::log(prior / all[0].posterior))));
  return section;
}

Section data_bits(const Explanation& it) {
  Section section{.heading = "Each data bit, summed over all messages"};
  section.set_headings({"bit", "P(0)", "P(1)", "likelier"});
  for (std::size_t bit = 0; bit < it.k; ++bit) {
    const double zero = bit_posterior(it.hypotheses, bit, false), one = bit_posterior(it.hypotheses, bit, true);
    section.add_row({std::to_string(bit + 1), chance(zero), chance(one),
                     tied(zero, one) ? "tie"
                     : zero > one    ? "0"
                                     : "1"});
  }
  return section;
}

Section verdict(const Explanation& it) {
  const Hypothesis& best = it.hypotheses[0];
  const Hypothesis& chosen = *std::ranges::find(it.hypotheses, it.decoded, &Hypothesis::message);
  const auto ties =
      std::ranges::count_if(it.hypotheses, [&](auto& one) { return tied(best.posterior, one.posterior); });
  const std::string likeliest =
      ties > 1 ? fmt::format("{} messages tie", ties) : "The likeliest message is " + digits(best.message, it.k);
  const std::string answer =
      digits(it.decoded, it.k) + (&chosen == &best ? "" : ", with posterior " + chance(chosen.posterior));
  return {.notes = {fmt::format("{}, with posterior {}. This code's decoder gives {}{}.", likeliest,
                                chance(best.posterior), answer, it.flagged ? ", and flags the frame" : "")}};
}

}  // namespace

std::vector<Section> sections_of(const Explanation& explanation) {
  std::vector<Section> sections = {overview(explanation)};
  const bool repeats = explanation.k == 1 && std::ranges::all_of(explanation.hypotheses, [&](const Hypothesis& one) {
                         return std::cmp_equal(std::popcount(one.codeword), one.message * explanation.word.n);
                       });
  if (!explanation.checks.empty()) sections.push_back(repeats ? vote(explanation.word) : syndrome(explanation));
  sections.insert(sections.end(), {messages(explanation), data_bits(explanation), verdict(explanation)});
  return sections;
}

}  // namespace noisewire
