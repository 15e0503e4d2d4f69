#pragma once

#include <optional>
#include <string_view>

namespace noisewire {

// What spreadsheets and scripts write in a cell, for the readers of users' files.

/// A number, whose decimal mark may be a comma.
std::optional<double> number_in(std::string_view cell);

/// 0 or 1, also when written as 1.0, 1,00, 1E+00 or TRUE.
std::optional<bool> bit_in(std::string_view cell);

/// Whether it stands for a number that could not be had, as NaN, n/a and #DIV/0! do. To skip it as a heading would
/// lose a row unseen.
bool is_missing_value(std::string_view cell);

/// Whether `text` starts with a # that is not that of a spreadsheet's error.
bool starts_comment(std::string_view text);

/// Whether a line that starts with this word, above the data, is a title or a row of headings.
bool starts_title(std::string_view word);

}  // namespace noisewire
