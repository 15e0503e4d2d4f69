#include "report/reference.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>
#include <set>
#include <sstream>

#include "common/spec/numbers.h"
#include "common/spec/spec.h"
#include "common/support/errors.h"
#include "common/support/input_file.h"
#include "common/support/lines.h"

namespace noisewire {
namespace {

constexpr std::uint64_t kMaxReferenceBytes = 1 << 20;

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

std::optional<double> number_in(std::string cell) {
  boost::replace_all(cell, "−", "-");
  boost::replace_all(cell, ",", ".");
  return parse_real(cell);
}

bool names_frame_errors(const std::string& heading) {
  const std::string name = normal_name(heading);
  const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
  return name.starts_with("fer") || name.starts_with("wer") || has("bler") || has("frame") || has("block");
}

void take_headings(const std::string& first, const std::string& second, Reference& reference) {
  const auto is_rate = [](const std::string& heading) {
    return std::set<std::string>{"ber", "fer", "wer", "bler"}.contains(normal_name(heading));
  };
  if (is_rate(first) && !is_rate(second)) throw BadInput("{} is the first column; put the error rate second", first);
  reference.of_frames = names_frame_errors(second);
}

void take_line(const std::string& line, Reference& reference) {
  const std::vector<std::string> cells = cells_of(line);
  if (cells.empty()) return;
  const std::optional<double> value = number_in(cells[0]);
  const bool has_digit = cells[0].find_first_of("0123456789") != std::string::npos;
  const bool is_words = !value && (!has_digit || cells.size() != 2 || !number_in(cells[1]));  // Unlike "1 dB,0.1".
  if (is_words && reference.rates.empty() && cells.size() == 2) take_headings(cells[0], cells[1], reference);
  if ((is_words && reference.rates.empty()) || line.starts_with("# ")) return;  // A title, headings or a comment.
  if (!value) throw BadInput("'{}' is not a number", cells[0]);
  if (cells.size() == 1) return;  // Not measured.
  if (cells.size() > 2) throw BadInput("it has {} cells; keep two, the swept value and the error rate", cells.size());
  const std::optional<double> rate = number_in(cells[1]);
  if (!rate || *rate < 0 || *rate > 1) throw BadInput("'{}' is not an error rate from 0 to 1", cells[1]);
  if (*rate > 0) reference.rates.emplace_back(*value, *rate);
}

}  // namespace

Reference read_reference(const std::filesystem::path& path) {
  std::string text = read_whole_file(path, kMaxReferenceBytes);
  if (text.find('\0') != std::string::npos) throw BadInput("{} is not UTF-8 text; save it as CSV", path.string());
  boost::replace_all(text, kByteOrderMark, "");
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');

  Reference reference{.name = path.stem().string()};
  std::istringstream lines(text);
  std::size_t number = 1;
  try {
    for (std::string line; std::getline(lines, line); ++number) take_line(line, reference);
  } catch (const BadInput& error) {
    throw BadInput("{}, line {}: {}", path.string(), number, error.what());
  }
  if (reference.rates.empty())
    throw BadInput("{} has no row of two numbers, the swept value and an error rate above 0", path.string());
  std::ranges::sort(reference.rates);
  return reference;
}

}  // namespace noisewire
