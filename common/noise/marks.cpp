#include "common/noise/marks.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/spec/cells.h"
#include "common/spec/nearest.h"
#include "common/spec/spec.h"
#include "common/support/errors.h"
#include "common/support/lines.h"
#include "common/support/text.h"

namespace noisewire {
namespace {

/// "0\n" four times, as a word. A mark of 1 differs in one of the bits of `kMarkBits`.
constexpr std::uint64_t kFourZeros = 0x0a300a300a300a30, kMarkBits = 0x0001000100010001;
/// Multiplying by this moves those four bits to the top of the word, or four low bits to those places.
constexpr std::uint64_t kGather = 0x1000200040008000, kSpread = 0x0000200040008001;

bool parts_cells(char c) { return c == ',' || c == ';' || c == '\t'; }
bool is_padding(char c) { return c == ' ' || c == '"' || c == '\t'; }
bool ends_word(char c) { return ends_line(c) || parts_cells(c) || is_padding(c); }
bool is_digit(char c) { return c == '0' || c == '1'; }

std::string_view unpadded(std::string_view cell) {
  while (!cell.empty() && is_padding(cell.front())) cell.remove_prefix(1);
  while (!cell.empty() && is_padding(cell.back())) cell.remove_suffix(1);
  return cell;
}

/// What both layouts share: a place in the text, the marks so far, and refusals.
class Reader {
 public:
  Reader(std::string_view text, std::string_view file)
      : text_(utf8_text(text, file)),
        file_(file),
        marks_{std::vector<std::uint8_t>(bytes_for(text.size()) + kSlackBytes)},
        writer_({marks_.bytes.data(), text.size()}) {}

  Marks read_list() {
    skip_titles();
    std::size_t first_width = 0, lines = 0;
    std::optional<std::string_view> second_cell;
    for (bool on_line = false, parted = false; at_ < text_.size();) {
      if (lines > 0 && !on_line && first_width == 1) lines += take_plain_lines();
      if (at_ == text_.size()) break;
      const char c = text_[at_];
      if (at_comment()) {
        skip_line();
      } else if (ends_word(c)) {
        on_line = on_line && !ends_line(c);
        parted = on_line && (parted || parts_cells(c));
        ++at_;
      } else {
        const std::string_view word = take_word();
        if (on_line) refuse_second_word_under_title(word);
        const std::size_t width = put_word(word, first_width == 1, lines == 0);
        if (first_width == 0) first_width = width;
        if (parted && !second_cell) second_cell = word;
        lines += static_cast<std::size_t>(!std::exchange(on_line, true));
      }
    }
    if (second_cell && lines > 1)
      refuse(*second_cell, "this is a table; give its columns headings, and name the one with the marks as the column");
    return finish();
  }

  Marks read_column(std::string_view column) {
    const std::size_t index = find_heading(column);
    const std::string_view heading = cells_[index];
    while (take_row()) {
      if (cells_.empty()) continue;
      const std::string_view cell = index < cells_.size() ? cells_[index] : std::string_view();
      if (cell == heading) continue;  // A logger that restarts writes its headings again.
      if (cells_.size() > heading_cells_)
        refuse(cells_[0], fmt::format("{} cells stand under {} headings", cells_.size(), heading_cells_));
      const std::optional<bool> mark = bit_in(cell);
      if (!mark) refuse(cells_[0], fmt::format("{} is {}, where a mark is 0 or 1", printable(heading), quoted(cell)));
      put(*mark ? 1 : 0, 1);
    }
    return finish();
  }

 private:
  static std::string quoted(std::string_view word) {
    constexpr std::size_t kShown = 40;
    if (word.empty()) return "missing";
    return fmt::format("'{}{}'", printable(word.substr(0, kShown)), word.size() > kShown ? "..." : "");
  }

  /// `place` is a part of the text.
  [[noreturn]] void refuse(std::string_view place, std::string_view cause) const {
    const std::string_view before = text_.substr(0, place.data() - text_.data());
    const auto line = 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    throw BadInput("{}, line {}: {}", file_, line, cause);
  }

  void put(std::uint64_t field, std::size_t count) {
    writer_.put(field, count);
    marks_.count += count;
  }

  Marks finish() {
    if (marks_.count == 0)
      throw BadInput(
          "{} holds no marks; a trace has a 0 or a 1 for each bit or packet, alone or in a column that you name",
          file_);
    marks_.bytes.resize(bytes_for(marks_.count) + kSlackBytes);
    marks_.bytes.shrink_to_fit();
    return std::move(marks_);
  }

  bool at_comment() const { return text_[at_] == '#' && starts_comment(text_.substr(at_)); }

  void skip_line() {
    while (at_ < text_.size() && !ends_line(text_[at_])) ++at_;
  }

  /// Passes over the titles or the heading above a list.
  void skip_titles() {
    while (at_ < text_.size()) {
      const std::string_view rest = text_.substr(at_);
      if (ends_word(rest[0])) {
        ++at_;
        continue;
      }
      const bool is_title = starts_title({rest.begin(), std::ranges::find_if(rest, ends_word)});
      if (!is_title && !at_comment()) break;
      titled_ = titled_ || is_title;
      skip_line();
    }
  }

  void refuse_second_word_under_title(std::string_view word) const {
    if (titled_) refuse(word, "this is a table; name the column to read");
  }

  /// Takes lines as `write_marks` makes them, four at a time, and returns how many.
  std::size_t take_plain_lines() {
    const std::size_t before = marks_.count;
    for (; at_ + 8 <= text_.size(); at_ += 8) {
      const std::uint64_t ones = load_word(reinterpret_cast<const std::uint8_t*>(&text_[at_])) ^ kFourZeros;
      if ((ones & ~kMarkBits) != 0) break;
      put((ones * kGather) >> 60, 4);
    }
    return marks_.count - before;
  }

  std::string_view take_word() {
    const auto rest = text_.substr(at_);
    const auto* end = std::ranges::find_if(rest, ends_word);
    at_ += end - rest.begin();
    return {rest.begin(), end};
  }

  /// Returns the count of marks in the word. Among `single` marks, 10 is likelier a count of errors than two marks.
  std::size_t put_word(std::string_view word, bool single, bool first) {
    if (word.size() == 1 ? is_digit(word[0]) : !single && std::ranges::all_of(word, is_digit)) {
      for (const char digit : word) put(digit - '0', 1);
      return word.size();
    }
    const std::optional<bool> mark = bit_in(word);
    if (!mark) {
      const auto stray = single || first ? word : word.substr(word.find_first_not_of("01"));
      refuse(word, fmt::format("{} is not a mark, which is 0 or 1{}", quoted(stray),
                               first ? "; in a log with headings, name the column to read" : ""));
    }
    put(*mark ? 1 : 0, 1);
    return 1;
  }

  /// Splits the next row of a table into `cells_`, without the empty ones at its end. False at the end of the text.
  bool take_row() {
    cells_.clear();
    if (at_ == text_.size()) return false;
    if (heading_cells_ > 0 && at_comment()) skip_line();
    for (bool more = true; more; at_ += at_ < text_.size() ? 1 : 0) {
      while (at_ < text_.size() && text_[at_] == ' ') ++at_;
      const std::size_t start = at_;
      // Quotes hide separators and line ends, and a doubled one closes and opens again.
      while (at_ < text_.size() && text_[at_] == '"') {
        const std::size_t closing = text_.find('"', at_ + 1);
        if (closing == std::string_view::npos) refuse(text_.substr(start), "a quote is never closed");
        at_ = closing + 1;
      }
      while (at_ < text_.size() && text_[at_] != separator_ && !ends_line(text_[at_])) ++at_;
      cells_.push_back(unpadded(text_.substr(start, at_ - start)));
      more = at_ < text_.size() && text_[at_] == separator_;
    }
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    return true;
  }

  /// Finds the row of headings, below any title, and with it the separator. Returns the place of `column` in it.
  std::size_t find_heading(std::string_view column) {
    constexpr int kRowsSearched = 200;
    const std::string wanted = normal_name(column);
    const auto is_wanted = [&](std::string_view cell) { return normal_name(cell) == wanted; };
    std::vector<std::string> widest;
    for (const char separator : {',', ';', '\t', '|', ' '}) {
      separator_ = separator;
      at_ = 0;
      for (int row = 0; row < kRowsSearched && take_row(); ++row) {
        if (std::ranges::count_if(cells_, is_wanted) > 1)
          refuse(cells_[0], fmt::format("two columns are called {}; rename one", quoted(column)));
        if (const auto found = std::ranges::find_if(cells_, is_wanted); found != cells_.end()) {
          heading_cells_ = cells_.size();
          return found - cells_.begin();
        }
        if (separator != ' ' && cells_.size() > widest.size()) widest.assign(cells_.begin(), cells_.end());
      }
    }
    if (widest.empty()) finish();
    throw BadInput("{} has no column called {}; {}", file_, quoted(column), printable(suggest(wanted, widest)));
  }

  std::string_view text_, file_;
  std::size_t at_ = 0;
  Marks marks_;
  BitWriter writer_;
  bool titled_ = false;
  char separator_ = ',';
  std::size_t heading_cells_ = 0;
  std::vector<std::string_view> cells_;
};

}  // namespace

Marks read_marks(std::string_view text, std::string_view file, std::string_view column) {
  Reader reader(text, file);
  return column.empty() ? reader.read_list() : reader.read_column(column);
}

std::span<const std::uint8_t> write_marks(ConstBits marks, Buffer<std::uint8_t>& scratch) {
  const std::span<std::uint8_t> text = scratch.take(kBytesPerMark * marks.size);
  for (std::size_t at = 0; at < marks.size; at += 4)
    store_word(&text[kBytesPerMark * at], kFourZeros | (((marks.from(at) & 15) * kSpread) & kMarkBits));
  return text;
}

}  // namespace noisewire
