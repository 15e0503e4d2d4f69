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

void find_odd_lanes_kernel(std::span<const Row> rows, LaneSet* odd) {
  for (const Row& row : rows) {
    LaneSet lanes = 0;
    for (std::size_t lane = 0; lane < kLanes; lane += kPart) lanes |= odd_lanes(load(row, lane), lane);
    *odd++ = lanes;
  }
}

void route_bits_kernel(const Route& route, const LaneSet* from, LaneSet* to, Row* scratch) {
  send_along(route, scratch, [=](std::size_t row, std::size_t lane) HWY_ATTR { return mark_lanes(from[row], lane); });
  find_odd_lanes_kernel({scratch, route.moves.size()}, to);
}

void route_and_combine_kernel(const Route& route, const Row* from, const Row* addend, const Row* subtrahend, Row* to) {
  send_along(route, to, [=](std::size_t row, std::size_t lane) HWY_ATTR { return load(from[row], lane); });
  for (std::size_t row = 0, rows = route.moves.size(); row < rows; ++row) {
    for (std::size_t lane = 0; lane < kLanes; lane += kPart) {
      const Vector sum = hn::Add(load(to[row], lane), load(addend[row], lane));
      store(clamp(hn::Sub(sum, load(subtrahend[row], lane)), Llrs::kMax), to[row], lane);
    }
  }
}

void clear_lanes_kernel(std::span<Row> rows, LaneSet lanes) {
  for (Row& row : rows) {
    for (std::size_t lane = 0; lane < kLanes; lane += kPart)
      store(hn::AndNot(mark_lanes(lanes, lane), load(row, lane)), row, lane);
  }
}

/// Shuffles move elements only within blocks of this many.
constexpr std::size_t kBlock = std::min<std::size_t>(8, kPart);

/// `kBlock` elements of each of a few streams. Before it is riffled, a block holds one stream; afterwards its elements
/// lie as they do in rows.
template <std::size_t kStreams>
struct Tile {
  using VectorTag = hn::CappedTag<std::int16_t, std::max(kStreams, kBlock)>;
  static constexpr std::size_t kVectors = std::min(kStreams, kBlock), kRowBytes = 2 * kStreams;

  HWY_INLINE std::uint8_t* row(std::size_t at) { return reinterpret_cast<std::uint8_t*>(&vectors) + kRowBytes * at; }

  /// Shuffles as one riffles a deck of cards, until neighbours have moved `kApart` places apart.
  template <std::size_t kApart>
  HWY_INLINE void riffle() {
    if constexpr (kApart > 1 && kVectors > 1) {
      const auto before = vectors;
      for (std::size_t at = 0; at < kVectors / 2; ++at) {
        vectors[2 * at] = InterleaveLower(VectorTag(), before[at], before[at + kVectors / 2]);
        vectors[2 * at + 1] = InterleaveUpper(VectorTag(), before[at], before[at + kVectors / 2]);
      }
      riffle<kApart / 2>();
    }
  }

  std::array<hn::Vec<VectorTag>, kVectors> vectors;
};

/// A block from every `kBlock`th stream.
template <typename VectorTag>
HWY_INLINE hn::Vec<VectorTag> load_blocks(const std::int16_t* const* streams, std::size_t first) {
  if constexpr (constexpr std::size_t kHalf = hn::MaxLanes(VectorTag()) / 2; kHalf < kBlock) {
    return hn::LoadU(VectorTag(), *streams + first);
  } else {
    using Half = hn::Half<VectorTag>;
    return Combine(VectorTag(), load_blocks<Half>(streams + kHalf, first), load_blocks<Half>(streams, first));
  }
}

template <typename VectorTag>
HWY_INLINE void store_blocks(hn::Vec<VectorTag> blocks, std::int16_t* const* streams, std::size_t first) {
  if constexpr (constexpr std::size_t kHalf = hn::MaxLanes(VectorTag()) / 2; kHalf < kBlock) {
    hn::StoreU(blocks, VectorTag(), *streams + first);
  } else {
    using Half = hn::Half<VectorTag>;
    store_blocks<Half>(LowerHalf(Half(), blocks), streams, first);
    store_blocks<Half>(UpperHalf(Half(), blocks), streams + kHalf, first);
  }
}

template <std::size_t kStreams>
HWY_INLINE void copy_tile(const std::array<const std::int16_t*, kStreams>& streams, std::size_t first,
                          const std::uint32_t* order, Row* rows, std::size_t lane) {
  using Shape = Tile<kStreams>;
  Shape tile;
  for (std::size_t at = 0; at < Shape::kVectors; ++at)
    tile.vectors[at] = load_blocks<typename Shape::VectorTag>(&streams[at], first);
  tile.template riffle<Shape::kVectors>();
  for (std::size_t at = 0; at < kBlock; ++at)
    std::memcpy(rows[order[first + at]].data() + lane, tile.row(at), Shape::kRowBytes);
}

template <std::size_t kStreams>
HWY_INLINE void copy_tile(const std::array<std::int16_t*, kStreams>& streams, std::size_t first,
                          const std::uint32_t* order, const Row* rows, std::size_t lane) {
  using Shape = Tile<kStreams>;
  Shape tile;
  for (std::size_t at = 0; at < kBlock; ++at)
    std::memcpy(tile.row(at), rows[order[first + at]].data() + lane, Shape::kRowBytes);
  tile.template riffle<kBlock>();
  for (std::size_t at = 0; at < Shape::kVectors; ++at)
    store_blocks<typename Shape::VectorTag>(tile.vectors[at], &streams[at], first);
}

/// Copies towards whichever side is not const, in the widest tiles that the streams fill.
template <std::size_t kStreams = kPart, typename Element, typename AnyRow>
HWY_INLINE void transpose(std::span<Element* const> streams, std::span<const std::uint32_t> order, AnyRow* rows,
                          std::size_t first_lane) {
  if constexpr (kStreams > 1) {
    // Many long streams can evict one another from the cache, where their length has a large power of two in it.
    constexpr std::size_t kLongStream = 1024;
    if (streams.size() < kStreams || (kStreams > kBlock && order.size() >= kLongStream))
      return transpose<kStreams / 2>(streams, order, rows, first_lane);
  }
  constexpr std::size_t kCachedRows = 256;
  for (std::size_t begin = 0; begin < order.size(); begin += kCachedRows) {
    const std::size_t end = std::min(begin + kCachedRows, order.size());
    for (std::size_t stream = 0; stream < streams.size(); stream += kStreams) {
      std::array<Element*, kStreams> few;
      std::copy_n(&streams[stream], kStreams, few.begin());
      for (std::size_t first = begin; first < end; first += kBlock)  // The last tile may overlap the one before.
        copy_tile(few, std::min(first, end - kBlock), order.data(), rows, first_lane + stream);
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
HWY_EXPORT(route_and_combine_kernel);
HWY_EXPORT(find_odd_lanes_kernel);
HWY_EXPORT(clear_lanes_kernel);
HWY_EXPORT(streams_to_rows_kernel);
HWY_EXPORT(rows_to_streams_kernel);

void route_bits(const Route& route, const LaneSet* from, LaneSet* to, Row* scratch) {
  HWY_DYNAMIC_DISPATCH(route_bits_kernel)(route, from, to, scratch);
}

void route_and_combine(const Route& route, const Row* from, const Row* addend, const Row* subtrahend, Row* to) {
  HWY_DYNAMIC_DISPATCH(route_and_combine_kernel)(route, from, addend, subtrahend, to);
}

void find_odd_lanes(std::span<const Row> rows, LaneSet* odd) { HWY_DYNAMIC_DISPATCH(find_odd_lanes_kernel)(rows, odd); }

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
