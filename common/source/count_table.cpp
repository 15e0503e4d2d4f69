#include "common/source/count_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "common/spec/cells.h"
#include "common/spec/numbers.h"
#include "common/spec/spec.h"
#include "common/support/input_file.h"
#include "common/support/lines.h"
#include "common/theory/estimators.h"

namespace noisewire {
namespace {

constexpr std::uint64_t kMaxFileBytes = 16 << 20, kMaxSymbols = 1 << 20;
constexpr double kMaxTotal = 1e17;
constexpr std::string_view kDigits = "0123456789", kBlanks = " \t";

using Cells = std::vector<std::string_view>;

struct Row {
  std::size_t line = 0;
  Cells cells;
  bool delimited = false;  ///< Whether more than spaces part its cells.
};

/// Whether it is meant as a number, even a bad one.
bool is_numeric(std::string_view cell) {
  return cell.find_first_of(kDigits) != std::string_view::npos &&
         cell.find_first_not_of("0123456789+-.,eE% ") == std::string_view::npos;
}

bool is_word(std::string_view cell) { return !cell.empty() && !is_numeric(cell); }

/// Whether it is written as 1,234,567 is, with `mark` for the commas.
bool is_grouped(std::string_view text, char mark) {
  if (text.size() < 5 || text.size() % 4 == 0) return false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool fits = (text.size() - at) % 4 == 0 ? text[at] == mark : kDigits.find(text[at]) != std::string_view::npos;
    if (!fits) return false;
  }
  return true;
}

/// Cuts at any of `marks`, but not within a cell that is in double quotes.
Cells split(std::string_view text, std::string_view marks) {
  Cells cells;
  for (std::size_t at = 0; at <= text.size();) {
    const std::size_t first = text.substr(at).starts_with(" \"") && !marks.starts_with(' ') ? at + 1 : at;
    const std::size_t closing = text.substr(first).starts_with('"') ? text.find('"', first + 1) : at;
    const std::size_t end = std::min(text.find_first_of(marks, closing < text.size() ? closing : at), text.size());
    cells.push_back(trimmed(text.substr(at, end - at), kBlanks));
    at = end + 1;
  }
  return cells;
}

/// The mark that most lines have. A semicolon or a tab outranks a comma, which may then be part of a number.
std::string_view delimiter_of(const Cells& lines) {
  return std::ranges::max(Cells{";", "\t", ","}, {}, [&](std::string_view mark) {
    return std::ranges::count_if(lines, [&](std::string_view line) { return line.find(mark) != line.npos; });
  });
}

Cells cells_in(std::string_view line, std::string_view delimiter) {
  const Cells pieces = split(trimmed(line, "[] "), delimiter);
  Cells cells;
  for (const std::string_view piece : pieces) {
    const Cells words = split(piece, kBlanks);
    const bool is_list = !piece.empty() && std::ranges::none_of(words, is_word) && !is_grouped(piece, ' ');
    if (pieces.size() == 1 || is_list) {
      std::ranges::remove_copy(words, std::back_inserter(cells), "");
    } else {
      cells.push_back(piece);
    }
  }
  for (std::string_view& cell : cells) cell = trimmed(cell, "\"");
  return cells;
}

/// Refuses 1,234 beside 56,789, which may be two counts or four.
void refuse_thousands(std::string_view text) {
  std::size_t words = 0;
  std::string_view grouped;
  for (const std::string_view word : split(text, " \t\r\n")) {
    words += word.empty() ? 0 : 1;
    if (word.find(',') == word.npos) continue;
    if (!is_grouped(word, ',')) return;
    if (grouped.empty()) grouped = word;
  }
  if (words > 1 && !grouped.empty())
    throw BadInput("'{}' may be one count or several; remove its commas, or put a space after each", grouped);
}

std::vector<Row> rows_in(std::string_view text) {
  if (text.find('\0') != text.npos) throw BadInput("this is not plain text; save it as UTF-8, or leave out --counts");
  text = without_byte_order_mark(text);
  const char ending = text.find('\n') == text.npos ? '\r' : '\n';
  Cells lines;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find(ending, at), text.size());
    lines.push_back(trimmed(text.substr(at, end - at), " \r"));
  }
  const std::string_view delimiter = delimiter_of(lines);
  if (delimiter == ",") refuse_thousands(text);

  std::vector<Row> rows;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    Cells cells = cells_in(lines[at], delimiter);
    if (std::ranges::all_of(cells, &std::string_view::empty)) continue;
    const bool counts_hashes = cells.size() == 2 && cells[0] == "#" && is_numeric(cells[1]);
    if (counts_hashes || !starts_comment(cells[0]))
      rows.push_back({at + 1, std::move(cells), lines[at].find(delimiter) != text.npos});
  }
  return rows;
}

std::uint64_t count_in(std::string_view cell, const Row& row) {
  if (is_grouped(cell, '.') || is_grouped(cell, ','))
    throw BadInput("line {}: '{}' may be a fraction or thousands; write it in digits alone", row.line, cell);
  if (const auto count = parse_count(cell)) return *count;
  throw BadInput("line {}: '{:.40}' is not a count, which is a whole number from 0 up; a comment starts with #",
                 row.line, cell);
}

std::size_t numbers_in(const Row& row) { return std::ranges::count_if(row.cells, is_numeric); }
bool has_words(const Row& row) { return std::ranges::any_of(row.cells, is_word); }

/// Whether the rows are pairs that start 1, 2, 3 or so, as those of a histogram do.
bool are_numbered(std::span<const Row> rows) {
  const auto start = parse_count(rows[0].cells[0]);
  for (std::size_t at = 0; start && at < rows.size(); ++at)
    if (rows[at].cells.size() != 2 || parse_count(rows[at].cells[0]) != *start + at) return false;
  return start && rows.size() > 2;
}

/// Refuses 1 234 over 567, which may be two counts or three.
void refuse_spaced_thousands(std::span<const Row> rows) {
  const auto text_of = [](const Row& row) { return fmt::format("{}", fmt::join(row.cells, " ")); };
  const auto is_spaced = [&](const Row& row) { return !row.delimited && is_grouped(text_of(row), ' '); };
  const auto may_be_one = [&](const Row& row) { return row.cells.size() == 1 || is_spaced(row); };
  if (rows.size() == 1 || !std::ranges::all_of(rows, may_be_one)) return;
  if (const auto spaced = std::ranges::find_if(rows, is_spaced); spaced != rows.end())
    throw BadInput("line {}: '{}' may be one count or several; remove its spaces, or put a comma before each",
                   spaced->line, text_of(*spaced));
}

/// Every cell is a count.
CountTable read_list(std::span<const Row> rows, const Cells& headings) {
  const bool labelled = rows.size() == 1 && headings.size() == rows[0].cells.size();
  if ((!labelled && headings.size() > 1 && headings.size() == rows[0].cells.size()) || are_numbered(rows))
    throw BadInput("it is unclear which column has the counts; head it 'count'");
  refuse_spaced_thousands(rows);
  CountTable table;
  for (const Row& row : rows) {
    for (std::size_t at = 0; at < row.cells.size(); ++at) {
      if (row.cells[at].empty()) continue;
      table.counts.push_back(count_in(row.cells[at], row));
      table.labels.push_back(labelled ? std::string(headings[at]) : std::to_string(table.counts.size()));
    }
  }
  return table;
}

/// Each row is a count, in `column` or else its only number, and a label.
CountTable read_rows(std::span<const Row> rows, std::optional<std::size_t> column) {
  CountTable table;
  for (const Row& row : rows) {
    if (!column && numbers_in(row) > 1)
      throw BadInput("line {} has a label and several numbers; head the column of counts 'count'", row.line);
    if (column >= row.cells.size()) throw BadInput("line {} has no count; a comment starts with #", row.line);
    const std::size_t number = std::ranges::find_if(row.cells, is_numeric) - row.cells.begin();
    const std::size_t at = column.value_or(std::min(number, row.cells.size() - 1));
    table.counts.push_back(count_in(row.cells[at], row));
    std::string label;
    for (std::size_t other = 0; other < row.cells.size(); ++other) {
      // Shares or notes that follow a label and its count are no part of the symbol.
      if (other == at && column && !trimmed(label, kBlanks).empty()) break;
      if (other != at) label += std::string(row.cells[other]) + ' ';
    }
    table.labels.emplace_back(row.cells.size() > 1 ? trimmed(label, kBlanks) : std::to_string(table.counts.size()));
  }
  const std::string last = normal_name(table.labels.back());
  if ((last == "total" || last == "sum") && 2 * table.counts.back() == total_of(table.counts)) {
    table.counts.pop_back();
    table.labels.pop_back();
  }
  return table;
}

bool heads_counts(std::string_view heading) {
  const Cells names = {"count", "counts", "frequency", "freq", "abundance", "occurrences"};
  return std::ranges::count(names, normal_name(heading)) > 0;
}

CountTable read_table(const std::vector<Row>& all) {
  for (std::size_t at = 0; at + 1 < all.size(); ++at) {
    const Cells& cells = all[at].cells;
    if (std::ranges::count_if(cells, heads_counts) == 1 && numbers_in(all[at]) == 0 &&
        cells.size() == all[at + 1].cells.size())
      return read_rows(std::span(all).subspan(at + 1), std::ranges::find_if(cells, heads_counts) - cells.begin());
  }
  const auto first = std::ranges::find_if(all, numbers_in);
  if (first == all.end()) throw BadInput("there are no counts; write whole numbers between spaces or commas");
  const std::span<const Row> rows(first, all.end());
  const Cells headings = first == all.begin() ? Cells() : (first - 1)->cells;
  const auto most = [&](const auto& hold) { return 2 * std::ranges::count_if(rows, hold) > std::ssize(rows); };
  if (!most(has_words)) return read_list(rows, headings);
  if (!rows[0].delimited && most(&Row::delimited))
    throw BadInput("line {} may be a title or a count; start a title with #", rows[0].line);
  const bool lacks_first_count = !headings.empty() && is_missing_value(headings.back());
  return read_rows({lacks_first_count ? first - 1 : first, all.end()}, std::nullopt);
}

}  // namespace

CountTable table_of_bytes(const ByteCounts& counts) {
  CountTable table{.counts = {counts.begin(), counts.end()}};
  for (std::size_t byte = 0; byte < counts.size(); ++byte) {
    const bool visible = byte > ' ' && byte <= '~';
    table.labels.push_back(visible ? std::string(1, byte) : byte == ' ' ? "space" : fmt::format("0x{:02x}", byte));
  }
  return table;
}

CountTable parse_count_table(std::string_view text) {
  CountTable table = read_table(rows_in(text));
  if (table.counts.size() > kMaxSymbols) throw BadInput("there may be {} counts at most", kMaxSymbols);
  if (std::accumulate(table.counts.begin(), table.counts.end(), 0.0) > kMaxTotal)
    throw BadInput("the counts may add up to {:g} at most", kMaxTotal);
  return table;
}

CountTable read_count_table(const std::filesystem::path& path) {
  const std::string text = read_whole_file(path, kMaxFileBytes);
  try {
    return parse_count_table(text);
  } catch (const BadInput& error) {
    throw BadInput("{}: {}", path.string(), error.what());
  }
}

}  // namespace noisewire
