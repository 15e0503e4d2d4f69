#pragma once

#include "common/bits/bits.h"

namespace noisewire {

/// The rows that a word holds one column of.
inline constexpr std::size_t kSlicedRows = 64;
/// Arrays of columns are read and written in multiples of this many words.
inline constexpr std::size_t kColumnStep = 512;

/// Bit r of `columns[c]` becomes bit c of row r, for c below `width`. Row r starts at byte r * `stride` of `bytes`;
/// whatever lies past their end is unspecified.
void rows_to_columns(std::span<const std::uint8_t> bytes, std::size_t stride, std::size_t width,
                     std::uint64_t* columns);

/// The inverse, for rows of `stride` whole bytes. What would lie past the end of `bytes` is dropped.
void columns_to_rows(const std::uint64_t* columns, std::size_t stride, std::span<std::uint8_t> bytes);

/// Transposes each of the matrices of `rows` by `columns` values that lie end to end in `in`.
void transpose_values(std::span<const std::int16_t> in, std::size_t rows, std::size_t columns, std::int16_t* out);

}  // namespace noisewire
