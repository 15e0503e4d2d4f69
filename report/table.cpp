#include "report/table.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "common/support/format.h"
#include "common/support/text.h"
#include "report/prose.h"
#include "report/text_layout.h"

namespace noisewire {
namespace {

/// Columns of one point each, down the page.
std::vector<std::pair<std::string, std::string>> list(const std::vector<Column>& columns) {
  std::vector<std::pair<std::string, std::string>> rows;
  for (const Column& column : columns) {
    if (column.continues) {
      rows.back().second += fmt::format("   {} {}", column.heading, column.cells[0]);
    } else {
      rows.emplace_back(column.heading, column.cells[0]);
    }
  }
  return rows;
}

/// Columns side by side, in as many grids as the page's width needs. Each grid starts with `label`.
std::vector<std::vector<Column>> grids(const Column& label, const std::vector<Column>& columns,
                                       std::size_t page_width) {
  std::vector<std::vector<Column>> rows;
  for (auto next = columns.begin(); next != columns.end();) {
    std::vector<Column> row = {label};
    for (std::size_t width = width_of(label); next != columns.end();) {
      const auto end = std::find_if_not(next + 1, columns.end(), [](const Column& column) { return column.continues; });
      std::for_each(next, end, [&](const Column& column) { width += kColumnGap + width_of(column); });
      if (width > page_width && row.size() > 1) break;
      row.insert(row.end(), std::exchange(next, end), end);
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

/// What the points share, and then a row for each, labelled by the swept value or by its number.
Block block(std::span<const PointResult> points, const Curve* curve, std::size_t page_width) {
  std::vector<Column> columns = columns_of(points);
  if (points.size() == 1) return {list(columns)};

  Column label{.heading = curve != nullptr ? curve->key : "#"};
  for (std::size_t at = 0; at < points.size(); ++at)
    label.cells.push_back(curve != nullptr ? fmt::format("{:.6g}", curve->values[at]) : std::to_string(at + 1));
  std::vector<Column> shared, varying;
  for (Column& column : columns) {
    if (curve != nullptr && column.heading == "code") column.cells.assign(1, printable(curve->code));
    if (curve != nullptr && column.heading == "channel") column.cells.assign(1, printable(curve->channel));
    (column.is_setting && column.constant() ? shared : varying).push_back(std::move(column));
  }
  return {list(shared), grids(label, varying, page_width)};
}

}  // namespace

std::vector<PointResult> points_on_no_curve(const Results& results) {
  std::vector<bool> on_a_curve(results.points.size());
  for (const Curve& curve : results.curves)
    for (const std::uint64_t index : curve.points) on_a_curve[index] = true;
  std::vector<PointResult> others;
  for (std::size_t index = 0; index < results.points.size(); ++index)
    if (!on_a_curve[index]) others.push_back(results.points[index]);
  return others;
}

std::vector<Block> blocks_of(const Results& results, std::size_t page_width) {
  std::vector<Block> blocks;
  for (const Curve& curve : results.curves) {
    std::vector<PointResult> points;
    points.reserve(curve.points.size());
    for (const std::uint64_t index : curve.points) points.push_back(results.points[index]);
    if (!points.empty()) blocks.push_back(block(points, &curve, page_width));
  }
  if (const auto others = points_on_no_curve(results); !others.empty())
    blocks.push_back(block(others, nullptr, page_width));
  return blocks;
}

std::string to_table(const Results& results) {
  std::string text;
  for (const Block& each : blocks_of(results, terminal_width(STDOUT_FILENO).value_or(kPageWidth))) {
    text += list_rows(each.shared);
    for (const std::vector<Column>& columns : each.grids) text += '\n' + grid(columns);
    text += '\n';
  }
  for (const std::string& note : notes_on(results)) text += note + '\n';
  return text + meaning_of(results) + '\n';
}

}  // namespace noisewire
