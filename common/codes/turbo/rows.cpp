#include "common/codes/turbo/rows.h"

#include <algorithm>

#include "common/noise/observations.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/turbo/rows.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

#include "common/codes/turbo/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace noisewire::turbo::HWY_NAMESPACE {

/// Sends the parts that `part_at(row, lane)` yields along `route`.
template <typename PartAt>
HWY_INLINE void send_along(const Route& route, Row* to, PartAt part_at) {
  const Shuffle* const shuffles = route.shuffles.data();
  std::size_t row = 0;
  for (const Route::Move move : route.moves) {
    for (std::size_t lane = 0; lane < kLanes; lane += kPart)
      store_shuffled(part_at(row, lane), shuffles[move.shuffle], to[move.row], lane);
    ++row;
  }
  apply_swaps(route, to);
}

template <typename PartAt>
HWY_INLINE void note_negative(std::size_t rows, LaneSet* negative, PartAt part_at) {
  for (std::size_t row = 0; row < rows; ++row) {
    LaneSet lanes = 0;
    for (std::size_t lane = 0; lane < kLanes; lane += kPart) lanes |= negative_lanes(part_at(row, lane), lane);
    negative[row] = lanes;
  }
}

void route_bits_kernel(const Route& route, const LaneSet* from, LaneSet* to, Row* scratch) {
  send_along(route, scratch, [=](std::size_t row, std::size_t lane) HWY_ATTR { return mark_lanes(from[row], lane); });
  note_negative(route.moves.size(), to,
                [=](std::size_t row, std::size_t lane) HWY_ATTR { return load(scratch[row], lane); });
}

void route_and_add_kernel(const Route& route, const Row* from, const Row* addend, Row* sums, LaneSet* negative) {
  send_along(route, sums, [=](std::size_t row, std::size_t lane) HWY_ATTR { return load(from[row], lane); });
  note_negative(route.moves.size(), negative, [=](std::size_t row, std::size_t lane) HWY_ATTR {
    const Vector sum = hn::Add(load(sums[row], lane), load(addend[row], lane));
    store(sum, sums[row], lane);
    return sum;
  });
}

void subtract_llrs_kernel(std::span<Row> rows, const Row* subtrahend) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t lane = 0; lane < kLanes; lane += kPart)
      store(clamp(hn::Sub(load(rows[row], lane), load(subtrahend[row], lane)), Llrs::kMax), rows[row], lane);
  }
}

void clear_lanes_kernel(std::span<Row> rows, LaneSet lanes) {
  for (Row& row : rows) {
    for (std::size_t lane = 0; lane < kLanes; lane += kPart)
      store(hn::AndNot(mark_lanes(lanes, lane), load(row, lane)), row, lane);
  }
}

using TileTag = hn::CappedTag<std::int16_t, 8>;
constexpr std::size_t kTileRows = hn::MaxLanes(TileTag());

/// `kTileRows` elements of each of a few streams.
template <std::size_t kStreams>
using Tile = std::array<hn::Vec<TileTag>, kStreams>;

/// Shuffles a tile's elements as one riffles a deck of cards, until neighbours have moved `kApart` places apart.
template <std::size_t kApart, std::size_t kStreams>
HWY_INLINE Tile<kStreams> riffle(const Tile<kStreams>& tile) {
  if constexpr (kApart == 1 || kStreams == 1) {
    return tile;
  } else {
    Tile<kStreams> riffled;
    for (std::size_t at = 0; at < kStreams / 2; ++at) {
      riffled[2 * at] = InterleaveLower(TileTag(), tile[at], tile[at + kStreams / 2]);
      riffled[2 * at + 1] = InterleaveUpper(TileTag(), tile[at], tile[at + kStreams / 2]);
    }
    return riffle<kApart / 2>(riffled);
  }
}

template <std::size_t kStreams>
HWY_INLINE void copy_tile(const std::array<const std::int16_t*, kStreams>& streams, std::size_t first,
                          const std::uint32_t* order, Row* rows, std::size_t lane) {
  Tile<kStreams> tile;
  for (std::size_t at = 0; at < kStreams; ++at) tile[at] = hn::LoadU(TileTag(), streams[at] + first);
  tile = riffle<kStreams>(tile);
  for (std::size_t at = 0; at < kTileRows; ++at) {
    const auto* const piece = reinterpret_cast<const std::uint8_t*>(tile.data()) + 2 * kStreams * at;
    std::memcpy(rows[order[first + at]].data() + lane, piece, 2 * kStreams);
  }
}

template <std::size_t kStreams>
HWY_INLINE void copy_tile(const std::array<std::int16_t*, kStreams>& streams, std::size_t first,
                          const std::uint32_t* order, const Row* rows, std::size_t lane) {
  Tile<kStreams> tile;
  for (std::size_t at = 0; at < kTileRows; ++at) {
    auto* const piece = reinterpret_cast<std::uint8_t*>(tile.data()) + 2 * kStreams * at;
    std::memcpy(piece, rows[order[first + at]].data() + lane, 2 * kStreams);
  }
  tile = riffle<kTileRows>(tile);
  for (std::size_t at = 0; at < kStreams; ++at) hn::StoreU(tile[at], TileTag(), streams[at] + first);
}

/// Copies towards whichever side is not const, in the widest tiles that the streams fill.
template <std::size_t kStreams = kTileRows, typename Element, typename AnyRow>
HWY_INLINE void transpose(std::span<Element* const> streams, std::span<const std::uint32_t> order, AnyRow* rows,
                          std::size_t first_lane) {
  if constexpr (kStreams > 1) {
    if (streams.size() < kStreams) return transpose<kStreams / 2>(streams, order, rows, first_lane);
  }
  constexpr std::size_t kCachedRows = 256;
  for (std::size_t begin = 0; begin < order.size(); begin += kCachedRows) {
    const std::size_t end = std::min(begin + kCachedRows, order.size());
    for (std::size_t stream = 0; stream < streams.size(); stream += kStreams) {
      std::array<Element*, kStreams> few;
      std::copy_n(&streams[stream], kStreams, few.begin());
      for (std::size_t first = begin; first < end; first += kTileRows)  // The last tile may overlap the one before.
        copy_tile(few, std::min(first, end - kTileRows), order.data(), rows, first_lane + stream);
    }
  }
}

void streams_to_rows_kernel(std::span<const std::int16_t* const> streams, std::span<const std::uint32_t> order,
                            Row* rows, std::size_t first_lane) {
  transpose(streams, order, rows, first_lane);
}

void rows_to_streams_kernel(std::span<std::int16_t* const> streams, std::span<const std::uint32_t> order,
                            const Row* rows, std::size_t first_lane) {
  transpose(streams, order, rows, first_lane);
}

}  // namespace noisewire::turbo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::turbo {

HWY_EXPORT(route_bits_kernel);
HWY_EXPORT(route_and_add_kernel);
HWY_EXPORT(subtract_llrs_kernel);
HWY_EXPORT(clear_lanes_kernel);
HWY_EXPORT(streams_to_rows_kernel);
HWY_EXPORT(rows_to_streams_kernel);

void route_bits(const Route& route, const LaneSet* from, LaneSet* to, Row* scratch) {
  HWY_DYNAMIC_DISPATCH(route_bits_kernel)(route, from, to, scratch);
}

void route_and_add(const Route& route, const Row* from, const Row* addend, Row* sums, LaneSet* negative) {
  HWY_DYNAMIC_DISPATCH(route_and_add_kernel)(route, from, addend, sums, negative);
}

void subtract_llrs(std::span<Row> rows, const Row* subtrahend) {
  HWY_DYNAMIC_DISPATCH(subtract_llrs_kernel)(rows, subtrahend);
}

void clear_lanes(std::span<Row> rows, LaneSet lanes) { HWY_DYNAMIC_DISPATCH(clear_lanes_kernel)(rows, lanes); }

void streams_to_rows(std::span<const std::int16_t* const> streams, std::span<const std::uint32_t> order, Row* rows,
                     std::size_t first_lane) {
  HWY_DYNAMIC_DISPATCH(streams_to_rows_kernel)(streams, order, rows, first_lane);
}

void rows_to_streams(std::span<std::int16_t* const> streams, std::span<const std::uint32_t> order, const Row* rows,
                     std::size_t first_lane) {
  HWY_DYNAMIC_DISPATCH(rows_to_streams_kernel)(streams, order, rows, first_lane);
}

}  // namespace noisewire::turbo
#endif
