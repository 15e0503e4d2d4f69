#include "common/bits/slicer.h"

#include <algorithm>

#include "common/bits/aligned.h"
#include "common/bits/bit_ops.h"
#include "common/bits/transpose.h"

namespace noisewire {
namespace {

/// Rows this long keep the columns of both input and output in the first-level cache.
constexpr std::size_t kRowBits = 2048;
/// With more bands of rows than this, a matrix's columns are long enough to copy one at a time.
constexpr std::size_t kMaxBands = 8;

std::uint64_t* take_columns(Buffer<std::uint64_t>& buffer, std::size_t count) {
  return take_aligned(buffer, divide_up(count, kColumnStep) * kColumnStep);
}

}  // namespace

void Slicer::slice(ConstBits in, std::size_t first, std::size_t stride, std::size_t width, std::uint64_t* columns) {
  if (first % 8 == 0 && stride % 8 == 0)
    return rows_to_columns(in.bytes().subspan(first / 8), stride / 8, width, columns);
  const std::size_t padded = 8 * bytes_for(width), count = std::min(kSlicedRows, divide_up(in.size - first, stride));
  const Bits rows = whole_byte_rows_.take(count * padded);
  for (std::size_t row = 0, at = first; row < count; ++row, at += stride)
    copy_bits(in, at, std::min(width, in.size - at), rows, row * padded);
  rows_to_columns(rows.bytes(), padded / 8, width, columns);
}

void Slicer::unslice(const std::uint64_t* columns, std::size_t width, Bits out, std::size_t first) {
  if (first % 8 == 0 && width % 8 == 0) return columns_to_rows(columns, width / 8, out.bytes().subspan(first / 8));
  const std::size_t padded = 8 * bytes_for(width), count = std::min(kSlicedRows, divide_up(out.size - first, width));
  const Bits rows = whole_byte_rows_.take(count * padded);
  columns_to_rows(columns, padded / 8, rows.bytes());
  for (std::size_t row = 0, at = first; row < count; ++row, at += width)
    copy_bits(rows, row * padded, std::min(width, out.size - at), out, at);
}

void Slicer::map(ConstBits in, std::size_t in_bits, Bits out, std::size_t out_bits, const Function& function,
                 Bits flags) {
  // A row is a run of frames. Eight fill whole bytes, which saves shifting each row.
  const std::size_t frames = in.size / in_bits, longer = std::max(in_bits, out_bits);
  const std::size_t multiple = longer <= kMaxFrameBits ? 8 : 1;
  const std::size_t most = std::max<std::size_t>(1, kRowBits / longer / multiple) * multiple;
  for (std::size_t done = 0; done < frames; done += kSlicedRows * most) {
    const std::size_t count = std::min(most, divide_up(frames - done, kSlicedRows * multiple) * multiple);
    std::uint64_t* columns = take_columns(in_, count * in_bits);
    slice(in, done * in_bits, count * in_bits, count * in_bits, columns);
    const Frames sliced = {columns, take_columns(out_, count * out_bits), take_columns(flags_, count), count};
    function(sliced);
    unslice(sliced.out, count * out_bits, out, done * out_bits);
    if (flags.size > 0) unslice(sliced.flags, count, flags, done);
  }
}

void Slicer::transpose(ConstBits in, std::size_t rows, std::size_t columns, Bits out) {
  const bool wide = rows < columns && rows <= kMaxBands * kMaxFieldBits;
  for (std::size_t first = 0, end = rows * columns; first < in.size; first = end, end += rows * columns) {
    if (wide) {
      transpose_wide({in.data, end}, first, rows, columns, out);
    } else {
      transpose_tall(in, first, rows, columns, {out.data, end});
    }
  }
}

void Slicer::transpose_wide(ConstBits in, std::size_t first, std::size_t rows, std::size_t columns, Bits out) {
  const std::size_t last_band = (rows - 1) / kMaxFieldBits, last_rows = rows - last_band * kMaxFieldBits;
  std::uint64_t* fields = take_columns(in_, (last_band + 1) * kRowBits);
  BitWriter writer(out, first);
  for (std::size_t column = 0; column < columns; column += kRowBits) {
    const std::size_t width = std::min(kRowBits, columns - column);
    for (std::size_t band = 0; band <= last_band; ++band)
      slice(in, first + band * kMaxFieldBits * columns + column, columns, width, fields + band * kRowBits);
    for (std::size_t i = 0; i < width; ++i) {
      for (std::size_t band = 0; band < last_band; ++band)
        writer.put(fields[band * kRowBits + i] & low_bits(kMaxFieldBits), kMaxFieldBits);
      writer.put(fields[last_band * kRowBits + i] & low_bits(last_rows), last_rows);
    }
  }
}

void Slicer::transpose_tall(ConstBits in, std::size_t first, std::size_t rows, std::size_t columns, Bits out) {
  std::uint64_t* fields = take_columns(out_, rows);
  for (std::size_t column = 0; column < columns; column += kMaxFieldBits) {
    for (std::size_t row = 0; row < rows; ++row) fields[row] = in.from(first + row * columns + column);
    unslice(fields, rows, out, first + column * rows);
  }
}

}  // namespace noisewire
