#include "common/bits/transpose.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/bits/transpose.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

/// Eight vectors of up to eight lanes. Scalable vectors cannot form arrays, but compilers keep this in registers.
template <typename T>
struct Octet {
  using Tag = hn::CappedTag<T, 8>;

  HWY_INLINE hn::Vec<Tag> get(std::size_t i) const { return hn::Load(Tag(), lanes.data() + 8 * i); }
  HWY_INLINE void set(std::size_t i, hn::Vec<Tag> vector) { hn::Store(vector, Tag(), lanes.data() + 8 * i); }

  /// Vector i comes from, or goes to, `place(i)`.
  template <typename Place>
  HWY_INLINE void load(Place place) {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < 8; ++i) set(i, hn::LoadU(Tag(), reinterpret_cast<const T*>(place(i))));
  }
  template <typename Place>
  HWY_INLINE void store(Place place) const {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < 8; ++i) hn::StoreU(get(i), Tag(), reinterpret_cast<T*>(place(i)));
  }

  alignas(64) std::array<T, 64> lanes;
};

using WordTag = Octet<std::uint64_t>::Tag;

/// Swaps a bit of each vector's number with a bit of the place in a word.
template <std::size_t kApart, int kShift>
HWY_INLINE void exchange(Octet<std::uint64_t>& words) {
  const auto lower = hn::Set(WordTag(), ~std::uint64_t{0} / ((std::uint64_t{1} << kShift) + 1));
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < 8; ++i) {
    if ((i & kApart) != 0) continue;
    const auto a = words.get(i), b = words.get(i + kApart);
    const auto changes = hn::And(lower, hn::Xor(b, hn::ShiftRight<kShift>(a)));
    words.set(i, hn::Xor(a, hn::ShiftLeft<kShift>(changes)));
    words.set(i + kApart, hn::Xor(b, changes));
  }
}

/// Transposes squares of 8 by 8 cells of `kCellBits` bits, whose rows are in the eight vectors.
template <int kCellBits>
HWY_INLINE void transpose_cells(Octet<std::uint64_t>& words) {
  exchange<1, kCellBits>(words);
  exchange<2, 2 * kCellBits>(words);
  exchange<4, 4 * kCellBits>(words);
}

/// Transposes the words of each run of as many vectors as there are lanes.
HWY_INLINE void transpose_lanes([[maybe_unused]] Octet<std::uint64_t>& words) {
#if HWY_TARGET != HWY_SCALAR
  HWY_UNROLL(3)
  for (std::size_t round = 1; round < hn::Lanes(WordTag()); round *= 2) {
    const std::size_t half = hn::Lanes(WordTag()) / 2;
    Octet<std::uint64_t> dealt;
    HWY_UNROLL(4)
    for (std::size_t pair = 0; pair < 4; ++pair) {
      const std::size_t place = pair + pair / half * half;
      dealt.set(place, hn::ConcatEven(WordTag(), words.get(2 * pair + 1), words.get(2 * pair)));
      dealt.set(place + half, hn::ConcatOdd(WordTag(), words.get(2 * pair + 1), words.get(2 * pair)));
    }
    words.load([&](std::size_t i) { return dealt.lanes.data() + 8 * i; });
  }
#endif
}

/// The first column that vector i then holds, of eight neighbours from each lane's square.
HWY_INLINE std::size_t first_column(std::size_t i) {
  const std::size_t square = i % hn::Lanes(WordTag());
  return 64 * square + i - square;
}

/// Transposes one square of 8 by 8 values, given where its rows and its columns start.
template <typename Row, typename Column>
HWY_INLINE void transpose_square(Row row, Column column) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t c = 0; c < 8; ++c)
    for (std::size_t r = 0; r < 8; ++r) column(c)[r] = row(r)[c];
#else
  const Octet<std::int16_t>::Tag tag;
  Octet<std::int16_t> values;
  values.load(row);
  HWY_UNROLL(3)
  for (int round = 0; round < 3; ++round) {
    Octet<std::int16_t> riffled;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) {
      riffled.set(2 * i, hn::InterleaveLower(tag, values.get(i), values.get(i + 4)));
      riffled.set(2 * i + 1, hn::InterleaveUpper(tag, values.get(i), values.get(i + 4)));
    }
    values.load([&](std::size_t i) { return riffled.lanes.data() + 8 * i; });
  }
  values.store(column);
#endif
}

}  // namespace

// Each lane transposes its own square of 64 by 64 bits, in two passes: by bytes, and within bytes.
void rows_to_columns_kernel(std::span<const std::uint8_t> bytes, std::size_t stride, std::size_t width,
                            std::uint64_t* columns) {
  const std::size_t lanes = hn::Lanes(WordTag());
  alignas(64) std::array<std::uint64_t, kColumnStep> halfway;
  Octet<std::uint64_t> words;
  for (std::size_t first = 0; first < width; first += 64 * lanes) {
    for (std::size_t row = 0; row < 8; ++row) {
      const std::size_t start = row * stride + first / 8;
      words.load([&](std::size_t i) { return bytes.data() + std::min(start + 8 * i * stride, bytes.size()); });
      transpose_cells<8>(words);
      words.store([&](std::size_t i) { return &halfway[(row + 8 * i) * lanes]; });
    }
    for (std::size_t column = 0; column < 64; column += 8) {
      words.load([&](std::size_t i) { return &halfway[(column + i) * lanes]; });
      transpose_cells<1>(words);
      transpose_lanes(words);
      words.store([&](std::size_t i) { return columns + first + column + first_column(i); });
    }
  }
}

void columns_to_rows_kernel(const std::uint64_t* columns, std::size_t stride, std::span<std::uint8_t> bytes) {
  const std::size_t lanes = hn::Lanes(WordTag());
  alignas(64) std::array<std::uint64_t, kColumnStep> halfway;
  Octet<std::uint64_t> words;
  // A row's last vector spills over what follows it, so it is stored first; where it is the only one, rows go in order.
  const bool spills_over_rows = stride < 8 * lanes;
  for (std::size_t step = divide_up(stride, 8 * lanes); step-- > 0;) {
    const std::size_t first = step * 64 * lanes;
    const auto in_bytes = [=](std::size_t row) {
      return bytes.data() + std::min(row * stride + first / 8, bytes.size());
    };
    const auto in_halfway = [&](std::size_t row) { return &halfway[row * lanes]; };
    for (std::size_t column = 0; column < 64; column += 8) {
      words.load([&](std::size_t i) { return columns + first + column + first_column(i); });
      transpose_lanes(words);
      transpose_cells<1>(words);
      words.store([&](std::size_t i) { return in_halfway(column + i); });
    }
    for (std::size_t row = 0; row < 8; ++row) {
      words.load([&](std::size_t i) { return in_halfway(row + 8 * i); });
      transpose_cells<8>(words);
      if (spills_over_rows) {
        words.store([&](std::size_t i) { return in_halfway(row + 8 * i); });
      } else {
        words.store([&](std::size_t i) { return in_bytes(row + 8 * i); });
      }
    }
    for (std::size_t row = 0; spills_over_rows && row < kSlicedRows; row += 8) {
      words.load([&](std::size_t i) { return in_halfway(row + i); });
      words.store([&](std::size_t i) { return in_bytes(row + i); });
    }
  }
}

void transpose_values_kernel(std::span<const std::int16_t> in, std::size_t rows, std::size_t columns,
                             std::int16_t* out) {
  // The last square along a side overlaps the one before. A side below 8 spills into what is written next.
  const std::size_t last_row = rows - std::min<std::size_t>(rows, 8);
  const std::size_t last_column = columns - std::min<std::size_t>(columns, 8);
  std::array<std::size_t, 8> row_starts{};
  for (std::size_t i = 0; i < 8; ++i) row_starts[i] = std::min(i, rows - 1) * columns;
  std::array<std::int16_t, 8> unwanted{};
  // Bands of rows, so that the cache lines that one column of squares reads are still there for the next.
  constexpr std::size_t kBandRows = 64;
  for (std::size_t matrix = 0; matrix < in.size(); matrix += rows * columns) {
    for (std::size_t band = 0; band < rows; band += kBandRows) {
      for (std::size_t column = 0; column < columns; column += 8) {
        for (std::size_t row = band; row < std::min(rows, band + kBandRows); row += 8) {
          const std::size_t r = std::min(row, last_row), c = std::min(column, last_column);
          const std::int16_t* from = in.data() + matrix + r * columns + c;
          std::int16_t* to = out + matrix + c * rows + r;
          transpose_square([&](std::size_t i) { return from + row_starts[i]; },
                           [&](std::size_t i) { return i < columns ? to + i * rows : unwanted.data(); });
        }
      }
    }
  }
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(rows_to_columns_kernel);
HWY_EXPORT(columns_to_rows_kernel);
HWY_EXPORT(transpose_values_kernel);

void rows_to_columns(std::span<const std::uint8_t> bytes, std::size_t stride, std::size_t width,
                     std::uint64_t* columns) {
  HWY_DYNAMIC_DISPATCH(rows_to_columns_kernel)(bytes, stride, width, columns);
}

void columns_to_rows(const std::uint64_t* columns, std::size_t stride, std::span<std::uint8_t> bytes) {
  HWY_DYNAMIC_DISPATCH(columns_to_rows_kernel)(columns, stride, bytes);
}

void transpose_values(std::span<const std::int16_t> in, std::size_t rows, std::size_t columns, std::int16_t* out) {
  HWY_DYNAMIC_DISPATCH(transpose_values_kernel)(in, rows, columns, out);
}

}  // namespace noisewire
#endif
