#include "report/page/results_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/prose.h"
#include "report/table.h"

namespace noisewire {
namespace {

/// "hamming and turbo", from the specs of codes or channels; "several codes" where there are many.
std::string families_of(const Results& results, std::string PointResult::* spec, std::string_view plural) {
  std::vector<std::string> names;
  for (const PointResult& point : results.points) {
    const std::string name = (point.*spec).substr(0, (point.*spec).find(':'));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
    if (names.size() > 3) return fmt::format("several {}", plural);
  }
  if (names.size() == 1) return names[0];
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string title_of(const Results& results) {
  if (results.points.empty()) return "Noisewire";
  const std::string channels = families_of(results, &PointResult::channel, "channels");
  if (const auto& file = results.points[0].file) return fmt::format("Noisewire: {} through {}", file->name, channels);
  return fmt::format("Noisewire: {} on {}", families_of(results, &PointResult::code, "codes"), channels);
}

}  // namespace

Page results_page(const Results& results, const std::vector<Plot>& plots, const std::function<void(Page&)>& add_first) {
  Page page(title_of(results));
  page.add_paragraph(meaning_of(results));
  if (add_first) add_first(page);
  for (const Plot& plot : plots) page.add_chart(plot.chart);

  Markup notes;
  for (const std::string& note : notes_on(results)) notes += element("li", {}, note);
  if (!notes.source().empty()) {
    page.add_heading("Notes");
    page.add(element("ul", {}, notes));
  }

  page.add_heading("Numbers");
  for (const Block& block : blocks_of(results)) {
    page.add_facts(block.shared);
    for (const std::vector<Column>& columns : block.grids) page.add_table(columns);
  }

  if (results.command) {
    page.add_heading("To get these counts again");
    page.add_preformatted(*results.command);
  }
  page.add_paragraph(element("small", {}, "Measured with Noisewire " + results.version + "."));
  return page;
}

}  // namespace noisewire
