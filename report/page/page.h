#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/columns.h"
#include "report/page/chart.h"
#include "report/page/markup.h"

namespace noisewire {

/// One HTML file that needs no network and no script, and suits light, dark, a phone and print.
/// Its parts appear in the order in which they are added.
class Page {
 public:
  explicit Page(std::string title) : title_(std::move(title)) {}

  void add_heading(std::string_view text);
  void add_paragraph(const Markup& text);
  /// Fixed-width text, such as a command. Long lines wrap.
  void add_preformatted(const Markup& text);
  /// Under its title as a heading, and over its caption.
  void add_chart(const Chart& chart);
  void add_figure(const Markup& content, const Markup& caption);
  /// Headings over cells. A table that is too wide scrolls sideways.
  void add_table(const std::vector<Column>& columns);
  /// Labels beside their values.
  void add_facts(const std::vector<std::pair<std::string, std::string>>& facts);
  void add(const Markup& markup);

  /// Rules for what the caller adds. They may use the colours --ink, --muted, --paper, --panel and --rule.
  /// The classes c0, c1, ... and `grey` set `color` to that of a chart's series.
  void add_style(std::string_view css) { style_ += css; }

  std::string html() const;

 private:
  std::string title_, style_;
  Markup body_;
};

}  // namespace noisewire
