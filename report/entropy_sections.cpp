#include "report/entropy_sections.h"

#include <cmath>

#include "common/support/text.h"
#include "report/figures.h"

namespace noisewire {
namespace {

constexpr std::size_t kMostRowsShown = 256;
/// Beyond this unseen mass, a plug-in estimate is noticeably low.
constexpr double kThinEvidence = 0.05;

std::string bits_a_symbol(double bits) { return format_fixed(bits, 4, " bits a symbol"); }

std::string bits_in_all(std::uint64_t bits, const EntropyResult& result) {
  return fmt::format("{} bits, {:.4f} a symbol", format_count(bits), result.per_symbol(bits));
}

std::string note_on_sample(const EntropyResult& result) {
  return fmt::format("Estimated from {} bytes spread over the file; --sample reads more.",
                     format_count(result.sampled->bytes));
}

Section overview(const EntropyResult& result) {
  Section section{.facts = {{"source", printable(result.name)},
                            {"symbols", format_count(result.symbols)},
                            {"distinct", format_count(result.distinct)},
                            {"entropy, plug-in", bits_a_symbol(result.plugin)},
                            {"Miller-Madow", bits_a_symbol(result.miller_madow)},
                            {"Chao-Shen", bits_a_symbol(result.chao_shen)},
                            {"unseen mass", fmt::format("{:.3g} (Good-Turing)", result.unseen_mass)}}};
  if (result.unseen_mass > kThinEvidence)
    section.notes = {"Many symbols were seen only once, so the plug-in estimate is low; prefer Chao-Shen."};
  return section;
}

Section renyi(const EntropyResult& result) {
  Section section{.heading = "Renyi entropies"};
  section.set_headings({"order", "bits", "Hill number"});
  for (const auto& [order, bits, hill] : result.renyi)
    section.add_row({order, format_fixed(bits, 4), format_fixed(hill, 3)});
  return section;
}

Section contexts(const EntropyResult& result) {
  Section section{.heading = "Entropy given what came before"};
  for (const auto& [order, bits, unseen] : result.sampled->contexts) {
    std::string value = bits_a_symbol(bits);
    if (unseen > kThinEvidence)
      value += fmt::format(", too low: {:.0f}% of the bytes followed their context only once", 100 * unseen);
    section.facts.emplace_back(order == 1 ? "one byte" : "two bytes", value);
  }
  if (result.sampled->bytes < result.symbols) section.notes = {note_on_sample(result)};
  return section;
}

Section descriptions(const EntropyResult& result) {
  Section section{.heading = "Description length"};
  section.set_headings({"coder", "model bits", "data bits", "total bits", "a symbol"});
  for (const auto& [coder, model, data, total] : result.sampled->descriptions) {
    section.add_row({coder, format_count(model), format_count(data), format_count(total),
                     format_fixed(result.per_symbol(total), 4)});
  }
  const Description& best = result.sampled->descriptions.front();
  const bool estimated = result.sampled->bytes < result.symbols;
  section.notes = {fmt::format("The shortest is {}: the file's complexity is at most {}{} bits, plus its decoder.",
                               best.coder, estimated ? "about " : "", format_count(best.total_bits))};
  if (estimated) section.notes.push_back(note_on_sample(result));
  return section;
}

Section borrowed(const EntropyResult& result) {
  const BorrowedCodebook& other = *result.codebook_from;
  Section section{.heading = "With the codebook of " + printable(other.name),
                  .facts = {{"cross-entropy", bits_a_symbol(other.cross_entropy)},
                            {"KL divergence", bits_a_symbol(other.kl_divergence)},
                            {"predicted", format_count(std::llround(other.predicted_bits)) + " bits"},
                            {"spent by its Huffman code", bits_in_all(other.spent_bits, result)}}};
  if (other.missing > 0) {
    section.notes = {fmt::format("It lacks {} of these symbols, so each symbol that it lacks was counted there once.",
                                 format_count(other.missing))};
  }
  return section;
}

Section huffman(const EntropyResult& result) {
  Section section{.heading = "Huffman code",
                  .facts = {{"length", bits_in_all(result.huffman_bits, result)},
                            {"Kraft sum", fmt::format("{}", result.kraft_sum)}}};
  section.set_headings({"symbol", "count", "share", "information", "length", "codeword"});
  for (const SymbolRow& row : std::span(result.table).first(std::min(result.table.size(), kMostRowsShown))) {
    section.add_row({printable(row.label), format_count(row.count), format_rate(row.share),
                     format_fixed(row.information, 3), std::to_string(row.codeword.size()), row.codeword});
  }
  if (result.table.size() > kMostRowsShown)
    section.notes = {fmt::format("These are the {} commonest symbols; --json lists all.", kMostRowsShown)};
  return section;
}

}  // namespace

std::vector<Section> sections_of(const EntropyResult& result) {
  std::vector<Section> sections = {overview(result)};
  if (result.symbols == 0) return sections;
  sections.push_back(renyi(result));
  if (result.sampled) sections.insert(sections.end(), {contexts(result), descriptions(result)});
  if (result.codebook_from) sections.push_back(borrowed(result));
  sections.push_back(huffman(result));
  return sections;
}

}  // namespace noisewire
