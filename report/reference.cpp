#include "report/reference.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>
#include <set>
#include <sstream>

#include "common/spec/cells.h"
#include "common/spec/spec.h"
#include "common/support/errors.h"
#include "common/support/input_file.h"
#include "common/support/lines.h"

namespace noisewire {
namespace {

constexpr std::uint64_t kMaxReferenceBytes = 1 << 20;
constexpr std::string_view kDigits = "0123456789";

/// A line's cells that are not empty. A comma separates them only where no tab or semicolon does, since those go
/// with decimal commas.
std::vector<std::string> cells_of(std::string line) {
  boost::trim(line);
  const std::string separators = line.find_first_of("\t;") != std::string::npos ? "\t;"
                                 : line.find(',') != std::string::npos          ? ","
                                                                                : " ";
  const boost::escaped_list_separator<char> splitter("", separators, "\"");
  std::vector<std::string> cells;
  for (const std::string& cell : boost::tokenizer(line, splitter))
    if (std::string bare = boost::trim_copy(cell); !bare.empty()) cells.push_back(std::move(bare));
  return cells;
}

bool names_frame_errors(const std::string& heading) {
  const std::string name = normal_name(heading);
  const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
  return name.starts_with("fer") || name.starts_with("wer") || has("bler") || has("frame") || has("block");
}

bool names_rate(const std::string& heading) {
  return std::set<std::string>{"ber", "fer", "wer", "bler"}.contains(normal_name(heading));
}

struct CurveReader {
  /// A row of units may follow the headings, so a row that names no rate leaves the kind as it is.
  void take_headings(const std::vector<std::string>& cells) {
    const std::string& last = cells.back();
    if (cells.size() != 2 && !names_rate(last)) return;
    if (names_rate(cells[0]) && !names_rate(last))
      throw BadInput("{} is the first column; put the error rate second", cells[0]);
    if (names_frame_errors(last) || normal_name(last).starts_with("ber") || normal_name(last).starts_with("bit"))
      reference.of_frames = names_frame_errors(last);
    in_percent = last.find('%') != std::string::npos && last.find_first_of(kDigits) == std::string::npos;
  }

  void take_line(const std::string& line) {
    const std::vector<std::string> cells = cells_of(line);
    if (cells.empty()) return;
    const std::optional<double> value = number_in(cells[0]);
    // "1 dB,0.1" and "NaN,0.1" are rows that cannot be read, and not titles.
    const bool meant_as_number = cells[0].find_first_of(kDigits) != std::string::npos || is_missing_value(cells[0]);
    const bool is_words = !value && (!meant_as_number || cells.size() != 2 || !number_in(cells[1]));
    if (is_words && reference.rates.empty()) return take_headings(cells);
    if (line.starts_with("# ")) return;
    if (!value) throw BadInput("'{}' is not a number", cells[0]);
    if (cells.size() == 1) return;  // Not measured.
    if (cells.size() > 2) throw BadInput("it has {} cells; keep two, the swept value and the error rate", cells.size());
    const std::optional<double> rate = number_in(in_percent && !cells[1].ends_with('%') ? cells[1] + '%' : cells[1]);
    if (!rate || *rate < 0 || *rate > 1) throw BadInput("'{}' is not an error rate from 0 to 1", cells[1]);
    if (*rate > 0) reference.rates.emplace_back(*value, *rate);
  }

  Reference& reference;
  bool in_percent = false;
};

}  // namespace

Reference read_reference(const std::filesystem::path& path) {
  std::string text(utf8_text(read_whole_file(path, kMaxReferenceBytes), path.string()));
  boost::replace_all(text, kByteOrderMark, "");
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');

  Reference reference{.name = path.stem().string()};
  CurveReader reader{reference};
  std::istringstream lines(text);
  std::size_t number = 1;
  try {
    for (std::string line; std::getline(lines, line); ++number) reader.take_line(line);
  } catch (const BadInput& error) {
    throw BadInput("{}, line {}: {}", path.string(), number, error.what());
  }
  if (reference.rates.empty())
    throw BadInput("{} has no row of two numbers, the swept value and an error rate above 0", path.string());
  std::ranges::sort(reference.rates);
  return reference;
}

}  // namespace noisewire
