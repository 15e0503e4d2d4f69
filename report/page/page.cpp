#include "report/page/page.h"

#include "report/page/pen.h"
#include "report/page/svg.h"

namespace noisewire {
namespace {

constexpr std::string_view kHead = R"(
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
)";

constexpr std::string_view kStyle = R"(
:root { color-scheme: light dark; --ink: #1c2128; --muted: #57606a; --paper: #fff; --panel: #f4f6f8; --rule: #d0d7de }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e3e8ee; --muted: #9aa4af; --paper: #14181d; --panel: #1f252c; --rule: #39424c }
}
body { max-width: 56rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; color: var(--ink); background: var(--paper);
       font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; -webkit-text-size-adjust: 100% }
h1 { margin: 0 0 .75rem; font-size: 1.5rem; line-height: 1.25 }
h2 { margin: 2.25rem 0 .5rem; font-size: 1.15rem; line-height: 1.25; break-after: avoid }
figure { margin: .75rem 0; break-inside: avoid }
figure > svg, figure > div > svg, img { max-width: 100%; height: auto }
figcaption { color: var(--muted); font-size: .875rem }
.wide > svg, .narrow > svg { display: block; width: 100%; max-width: 50rem }
.narrow { display: none }
pre { padding: .75rem; border-radius: 4px; background: var(--panel); font-size: .85rem; white-space: pre-wrap }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1.25rem; font-size: .875rem; break-inside: avoid }
.scrolls + dl { margin-top: 2.5rem }
dt { color: var(--muted) }
dd { margin: 0; white-space: pre-wrap }
.scrolls { margin: 1rem 0; overflow-x: auto }
table { border-collapse: collapse; font-size: .8rem; font-variant-numeric: tabular-nums; break-inside: avoid }
th, td { padding: .25rem 1rem .25rem 0; border-bottom: 1px solid var(--rule); text-align: left; white-space: nowrap }
th { border-color: var(--muted); vertical-align: bottom }
@media screen and (max-width: 34rem) {
  h1 { font-size: 1.2rem }
  h2 { font-size: 1rem }
  dl { column-gap: .75rem; font-size: .8rem }
  .wide { display: none }
  .narrow { display: block }
}
@media print {
  :root { color-scheme: light; font-size: 10pt }
  body { max-width: none; padding: 0 }
  .wide > svg { max-width: 13cm }
  dl { break-after: avoid }
  .scrolls { overflow: visible }
  th, td { padding-right: .6rem; white-space: normal; overflow-wrap: break-word }
}
)";

}  // namespace

void Page::add(const Markup& markup) { body_ += markup + "\n"; }

void Page::add_heading(std::string_view text) { add(element("h2", {}, text)); }

void Page::add_paragraph(const Markup& text) { add(element("p", {}, text)); }

void Page::add_preformatted(const Markup& text) { add(element("pre", {}, text)); }

void Page::add_chart(const Chart& chart) {
  add_heading(chart.title);
  add_figure(element("div", {{"class", "wide"}}, draw(chart, kWideChart)) +
                 element("div", {{"class", "narrow"}}, draw(chart, kNarrowChart)),
             chart.caption);
}

void Page::add_figure(const Markup& content, const Markup& caption) {
  add(element("figure", {}, content + element("figcaption", {}, caption)));
}

void Page::add_table(const std::vector<Column>& columns) {
  Markup headings, rows;
  for (const Column& column : columns) headings += element("th", {{"scope", "col"}}, column.heading);
  for (std::size_t row = 0; !columns.empty() && row < columns[0].cells.size(); ++row) {
    Markup cells;
    for (const Column& column : columns) cells += element("td", {}, column.cells[row]);
    rows += element("tr", {}, cells) + "\n";
  }
  const Markup table = element("thead", {}, element("tr", {}, headings)) + element("tbody", {}, rows);
  add(element("div", {{"class", "scrolls"}, {"tabindex", "0"}}, element("table", {}, table)));
}

void Page::add_facts(const std::vector<std::pair<std::string, std::string>>& facts) {
  Markup list;
  for (const auto& [name, value] : facts) list += element("dt", {}, name) + element("dd", {}, value);
  add(element("dl", {}, list));
}

std::string Page::html() const {
  const Markup style = Markup::verbatim(std::string(kStyle) + palette_css() + style_);
  const Markup head = Markup::verbatim(std::string(kHead)) + element("title", {}, title_) + element("style", {}, style);
  const Markup body = element("main", {}, element("h1", {}, title_) + "\n" + body_);
  const Markup html = element("html", {{"lang", "en"}}, element("head", {}, head) + element("body", {}, body));
  return "<!DOCTYPE html>\n" + html.source() + '\n';
}

}  // namespace noisewire
