#include "report/entropy_result.h"

#include <cmath>
#include <map>

#include "common/compression/prefix_code.h"
#include "report/json_fields.h"

namespace noisewire {

void visit_fields(RenyiEntropy& it, auto& visit) {
  visit.always("order", it.order);
  visit.always("bits", it.bits);
  visit.always("hill_number", it.hill_number);
}

void visit_fields(SymbolRow& it, auto& visit) {
  visit.always("index", it.index);
  visit.always("label", it.label);
  visit.always("count", it.count);
  visit.always("share", it.share);
  visit.always("information", it.information);
  visit.always("codeword", it.codeword);
}

void visit_fields(BorrowedCodebook& it, auto& visit) {
  visit.always("name", it.name);
  visit.always("missing", it.missing);
  visit.always("cross_entropy", it.cross_entropy);
  visit.always("kl_divergence", it.kl_divergence);
  visit.always("predicted_bits", it.predicted_bits);
  visit.always("spent_bits", it.spent_bits);
}

void visit_fields(ContextEntropy& it, auto& visit) {
  visit.always("order", it.order);
  visit.always("bits", it.bits);
  visit.always("unseen_mass", it.unseen_mass);
}

void visit_fields(Description& it, auto& visit) {
  visit.always("coder", it.coder);
  visit.always("model_bits", it.model_bits);
  visit.always("data_bits", it.data_bits);
  visit.always("total_bits", it.total_bits);
}

void visit_fields(EntropyResult& it, auto& visit) {
  visit.always("name", it.name);
  visit.always("symbols", it.symbols);
  visit.always("distinct", it.distinct);
  visit.always("plugin", it.plugin);
  visit.always("miller_madow", it.miller_madow);
  visit.always("chao_shen", it.chao_shen);
  visit.always("unseen_mass", it.unseen_mass);
  visit.always("information_spread", it.information_spread);
  visit.always("renyi", it.renyi);
  visit.always("huffman_bits", it.huffman_bits);
  visit.always("kraft_sum", it.kraft_sum);
  visit.if_any("codebook_from", it.codebook_from);
  if (it.sampled) {
    visit.always("sampled_bytes", it.sampled->bytes);
    visit.always("conditional", it.sampled->contexts);
    visit.always("descriptions", it.sampled->descriptions);
  }
  visit.always("table", it.table);
}

EntropyResult entropy_of_table(const std::string& name, const CountTable& table) {
  const Counts counts = table.counts;
  const CodeLengths lengths = huffman_lengths(counts);
  EntropyResult result{.name = name,
                       .symbols = total_of(counts),
                       .distinct = distinct_in(counts),
                       .plugin = entropy_of(counts),
                       .miller_madow = miller_madow_entropy(counts),
                       .chao_shen = chao_shen_entropy(counts),
                       .unseen_mass = unseen_mass(counts),
                       .information_spread = information_spread(counts),
                       .huffman_bits = static_cast<std::uint64_t>(coded_bits(counts, lengths)),
                       .kraft_sum = kraft_sum(lengths)};
  for (const double order : {0.0, 0.5, 1.0, 2.0, HUGE_VAL}) {
    const double bits = renyi_entropy(counts, order);
    result.renyi.push_back({fmt::format("{}", order), bits, result.symbols == 0 ? 0 : std::exp2(bits)});
  }
  const std::vector<Codeword> codewords = canonical_codewords(lengths);
  for (std::size_t at = 0; at < counts.size(); ++at) {
    if (counts[at] == 0) continue;
    result.table.push_back({at, table.labels[at], counts[at], result.per_symbol(counts[at]),
                            information_content(counts[at], result.symbols), codewords[at].text()});
  }
  std::ranges::sort(result.table, {},
                    [&](const SymbolRow& row) { return std::pair(result.symbols - row.count, row.index); });
  return result;
}

BorrowedCodebook borrow_codebook(const CountTable& table, const std::string& other_name, const CountTable& other) {
  if (total_of(other.counts) == 0) throw BadInput("{} has no symbols to make a codebook from", other_name);
  struct Pair {
    std::uint64_t here = 0, there = 0;
  };
  std::map<std::string_view, Pair> pairs;
  for (std::size_t at = 0; at < table.counts.size(); ++at) pairs[table.labels[at]].here += table.counts[at];
  for (std::size_t at = 0; at < other.counts.size(); ++at) pairs[other.labels[at]].there += other.counts[at];

  BorrowedCodebook borrowed{.name = other_name};
  for (const auto& [label, pair] : pairs) borrowed.missing += pair.here > 0 && pair.there == 0 ? 1 : 0;
  std::vector<std::uint64_t> counts, model;
  for (const auto& [label, pair] : pairs) {
    counts.push_back(pair.here);
    model.push_back(pair.there == 0 && borrowed.missing > 0 ? 1 : pair.there);
  }
  borrowed.cross_entropy = cross_entropy(counts, model);
  borrowed.kl_divergence = std::max(0.0, borrowed.cross_entropy - entropy_of(counts));
  borrowed.predicted_bits = borrowed.cross_entropy * static_cast<double>(total_of(counts));
  borrowed.spent_bits = static_cast<std::uint64_t>(coded_bits(counts, huffman_lengths(model)));
  return borrowed;
}

std::string to_json(EntropyResult result) { return dump_json(JsonWriter::write(result)); }

}  // namespace noisewire
