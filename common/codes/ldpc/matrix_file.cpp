#include "common/codes/ldpc/matrix_file.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/spec/cells.h"
#include "common/spec/numbers.h"
#include "common/support/errors.h"
#include "common/support/lines.h"
#include "common/support/text.h"

namespace noisewire::ldpc {
namespace {

using Numbers = std::vector<std::int64_t>;

/// The numbers of a file a line at a time, without its titles, comments and empty lines.
class Lines {
 public:
  Lines(std::string_view text, std::string_view name) : rest_(utf8_text(text, name)), name_(name) {}

  /// Empty at the end of the file.
  Numbers next() {
    Numbers numbers;
    while (numbers.empty() && !rest_.empty()) {
      std::string_view line = rest_.substr(0, std::ranges::find_if(rest_, ends_line) - rest_.begin());
      rest_.remove_prefix(line.size());
      rest_.remove_prefix(std::min<std::size_t>(rest_.size(), rest_.starts_with("\r\n") ? 2 : 1));
      ++line_number_;
      line = line.substr(0, std::min({line.find('#'), line.find('%'), line.find("//")}));
      for (auto at = line.begin(); (at = std::find_if_not(at, line.end(), separates)) != line.end();) {
        const auto start = std::exchange(at, std::find_if(at, line.end(), separates));
        if (!started_ && starts_title({start, at})) break;
        started_ = true;
        if (numbers.size() > kMaxColumns) refuse("a line may hold {} numbers at most", kMaxColumns);
        numbers.push_back(number({start, at}));
      }
    }
    return numbers;
  }
  Numbers expect(std::string_view what) {
    Numbers numbers = next();
    if (numbers.empty()) refuse("the file ends before {}", what);
    return numbers;
  }

  template <typename... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) const {
    throw BadInput("{}, line {}: {}", name_, std::max<std::size_t>(line_number_, 1),
                   fmt::format(cause, std::forward<Args>(args)...));
  }

 private:
  static bool separates(char letter) {
    return letter == ' ' || letter == '\t' || letter == ',' || letter == ';' || letter == '"';
  }

  std::int64_t number(std::string_view word) const {
    if (word == "-") return -1;  // How standards print a zero block.
    const auto value = parse_real(word);
    if (!value || *value != std::floor(*value) || std::abs(*value) > 1e15)
      refuse("'{}' is not a whole number; a matrix is plain text, and a comment starts with #",
             printable(word.substr(0, 20)));
    return static_cast<std::int64_t>(*value);
  }

  std::string_view rest_, name_;
  std::size_t line_number_ = 0;
  bool started_ = false;
};

void check_side(const Lines& lines, std::int64_t side) {
  if (side < 1 || std::cmp_greater(side, kMaxColumns))
    lines.refuse("a matrix has 1 to {} columns and rows, not {}", kMaxColumns, side);
}

void check_ones(const Lines& lines, std::size_t ones) {
  if (ones > kMaxOnes) lines.refuse("a matrix may hold {} ones at most", kMaxOnes);
}

/// An alist describes the columns and then the rows, or the other way round.
struct Side {
  std::string_view name;
  std::size_t size = 0;
  Numbers weights;
};

/// Long lines of weights are sometimes folded.
void read_weights(Lines& lines, Side& side, const Side& other) {
  while (side.weights.size() < side.size) {
    const Numbers more = lines.expect(fmt::format("the weights of all {} {}s", side.size, side.name));
    side.weights.insert(side.weights.end(), more.begin(), more.end());
  }
  if (side.weights.size() > side.size)
    lines.refuse("the {}s' weights should number {}, but up to here there are {}", side.name, side.size,
                 side.weights.size());
  std::size_t ones = 0;
  for (const std::int64_t weight : side.weights) {
    if (weight < 0 || std::cmp_greater(weight, other.size))
      lines.refuse("a {}'s weight is 0 to {}, not {}", side.name, other.size, weight);
    check_ones(lines, ones += weight);
  }
}

/// The next line that is more than padding, without its padding. Empty at the end of the file.
Numbers next_unpadded(Lines& lines) {
  for (Numbers numbers = lines.next(); !numbers.empty(); numbers = lines.next()) {
    std::erase_if(numbers, [](std::int64_t number) { return number == 0 || number == -1; });
    if (!numbers.empty()) return numbers;
  }
  return {};
}

/// Where the ones of one column or row are, in order and counted from 0.
Indices read_list(Lines& lines, const Side& side, std::size_t index, const Side& other) {
  const std::size_t weight = side.weights[index];
  if (weight == 0) return {};
  Numbers places = next_unpadded(lines);
  if (places.empty()) lines.refuse("the file ends before {} {} of {}", side.name, index + 1, side.size);
  if (places.size() != weight) {
    lines.refuse("{} {} has weight {}, but lists {} ({})", side.name, index + 1, weight, places.size(),
                 places.size() == 2 * weight ? "if these are pairs: the matrix must be binary"
                                             : "places count from 1, and 0 is padding");
  }
  std::ranges::sort(places);
  if (const auto twice = std::ranges::adjacent_find(places); twice != places.end())
    lines.refuse("{} {} lists {} {} twice", side.name, index + 1, other.name, *twice);
  Indices list;
  for (const std::int64_t place : places) {
    if (place < 1 || std::cmp_greater(place, other.size))
      lines.refuse("{0} {1} lists {2} {3}, but {2}s run from 1 to {4}", side.name, index + 1, other.name, place,
                   other.size);
    list.push_back(place - 1);
  }
  return list;
}

Matrix read_alist(Lines& lines, const Numbers& header) {
  const bool columns_first = header[0] >= header[1];
  Side first{columns_first ? "column" : "row", static_cast<std::size_t>(header[0])};
  Side second{columns_first ? "row" : "column", static_cast<std::size_t>(header[1])};
  if (const std::size_t count = lines.expect("the two largest weights").size(); count != 2)
    lines.refuse("the two largest weights belong here, not {} numbers", count);
  read_weights(lines, first, second);
  read_weights(lines, second, first);

  Matrix listed{.columns = second.size};
  for (std::size_t index = 0; index < first.size; ++index)
    listed.rows.push_back(read_list(lines, first, index, second));
  Matrix transposed{.columns = first.size, .rows = listed.rows_of_columns()};

  // The second half repeats the first, and some programs leave it out.
  Lines ahead = lines;
  const bool has_second_half = !next_unpadded(ahead).empty();
  for (std::size_t index = 0; index < second.size; ++index) {
    const Indices& implied = transposed.rows[index];
    if (has_second_half ? read_list(lines, second, index, first) != implied
                        : std::cmp_not_equal(second.weights[index], implied.size()))
      lines.refuse("{} {} disagrees with the lists of the {}s", second.name, index + 1, first.name);
  }
  if (!next_unpadded(lines).empty()) lines.refuse("there is more after the last {}", second.name);
  return columns_first ? std::move(transposed) : std::move(listed);
}

/// An alist over a larger field also starts with three numbers. Its next two lines are not equally wide.
void refuse_larger_field(const Lines& lines, const Numbers& header) {
  Lines ahead = lines;
  const std::int64_t second = std::ssize(ahead.next()), third = std::ssize(ahead.next());
  const bool has_weights = (second == 2 && third == header[0]) || (second == header[0] && third == header[1]);
  if (has_weights && second != third && std::has_single_bit(static_cast<std::uint64_t>(header[2])))
    lines.refuse("this matrix is over GF({}); only binary matrices can be used", header[2]);
}

Matrix read_quasi_cyclic(Lines& lines, const Numbers& header) {
  refuse_larger_field(lines, header);
  const auto [height, width] = std::minmax(header[0], header[1]);
  const std::int64_t lift = header[2];
  check_side(lines, width * lift);
  Matrix matrix{.columns = static_cast<std::size_t>(width * lift), .lift = static_cast<std::size_t>(lift)};
  std::size_t ones = 0;
  for (std::int64_t row = 1; row <= height; ++row) {
    const Numbers shifts = lines.expect(fmt::format("row {} of {}", row, height));
    if (std::ssize(shifts) != width) lines.refuse("row {} has {} shifts, not {}", row, shifts.size(), width);
    Indices& top = matrix.rows.emplace_back();
    for (std::int64_t block = 0; block < width; ++block) {
      if (shifts[block] < -1) lines.refuse("a shift is 0 or more, or -1 for a zero block, not {}", shifts[block]);
      if (shifts[block] >= 0) top.push_back(block * lift + shifts[block] % lift);
    }
    check_ones(lines, ones += top.size() * lift);
  }
  // A last line may mark each column of blocks as sent (1) or punctured (0).
  Numbers more = lines.next();
  if (std::ssize(more) == width && std::ranges::min(more) >= 0 && std::ranges::max(more) == 1) {
    if (std::ranges::min(more) == 0) lines.refuse("puncturing is not supported; remove this line to send every bit");
    more = lines.next();
  }
  if (!more.empty()) lines.refuse("there is more after the last of {} rows", height);
  return matrix.expanded();
}

}  // namespace

Matrix read_matrix(std::string_view text, std::string_view name) {
  Lines lines(text, name);
  const Numbers header = lines.expect("the matrix's size");
  if (header.size() != 2 && header.size() != 3)
    lines.refuse("a matrix starts with 'columns rows' (alist) or 'columns rows Z' (quasi-cyclic), not with {} numbers",
                 header.size());
  for (const std::int64_t side : header) check_side(lines, side);
  return header.size() == 2 ? read_alist(lines, header) : read_quasi_cyclic(lines, header);
}

}  // namespace noisewire::ldpc
