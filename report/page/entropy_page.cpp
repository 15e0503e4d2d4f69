#include "report/page/entropy_page.h"

#include "report/entropy_sections.h"
#include "report/page/huffman_tree.h"

namespace noisewire {
namespace {

void add_section(const Section& section, Page& page) {
  if (!section.heading.empty()) page.add_heading(section.heading);
  if (!section.facts.empty()) page.add_facts(section.facts);
  if (!section.table.empty()) page.add_table(section.table);
  for (const std::string& note : section.notes) page.add_paragraph(note);
}

void add_band(const std::string& name, const std::vector<BlockSpread>& spreads, int colour, Chart& chart) {
  if (spreads.empty()) return;
  Series upper{.name = name, .colour = colour}, lower{.colour = colour};
  for (const auto& [n, low, high] : spreads) {
    upper.samples.push_back({static_cast<double>(n), high});
    lower.samples.push_back({static_cast<double>(n), low});
  }
  chart.series.insert(chart.series.end(), {upper, lower});
}

Chart typical_set(double entropy, const std::vector<BlockSpread>& drawn, const std::vector<BlockSpread>& in_file) {
  Chart chart{.title = "The typical set",
              .caption =
                  "Nine in ten blocks of n symbols cost between the two lines of a colour, where p is the "
                  "product of the symbols' shares. For independent symbols the lines close in on the entropy H "
                  "as 1/√n, so nearly every long block is one of about 2^(nH).",
              .x = {.label = "symbols in a block, n", .logarithmic = true},
              .y = {.label = "−(1/n) log₂ p, bits a symbol"}};
  add_band("symbols drawn independently", drawn, 0, chart);
  add_band("the file's own blocks", in_file, 1, chart);
  chart.series.push_back({.name = "entropy",
                          .samples = {{1, entropy}, {static_cast<double>(drawn.back().n), entropy}},
                          .colour = kGrey,
                          .form = Form::kCurve,
                          .line = Line::kDashed});
  return chart;
}

}  // namespace

std::string to_html(const EntropyResult& result, const std::vector<BlockSpread>& drawn,
                    const std::vector<BlockSpread>& in_file) {
  Page page("Entropy of " + result.name);
  const std::vector<Section> sections = sections_of(result);
  for (const Section& section : sections) {
    if (&section == &sections.back() && !drawn.empty()) {
      page.add_chart(typical_set(result.plugin, drawn, in_file));
      add_huffman_tree(result.table, page);
    }
    add_section(section, page);
  }
  return page.html();
}

}  // namespace noisewire
