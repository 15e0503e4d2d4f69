#include "common/codes/ldpc/nodes.h"

#include <algorithm>
#include <numeric>

#include "common/noise/observations.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/ldpc/nodes.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::ldpc::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using ByteTag = hn::CappedTag<std::int8_t, Graph::kWideLanes>;
using WordTag = hn::CappedTag<std::int16_t, Graph::kWideLanes / 2>;
constexpr std::size_t kBytes = hn::MaxLanes(ByteTag()), kWords = hn::MaxLanes(WordTag());

HWY_INLINE hn::Vec<WordTag> scaled(const std::int16_t* llrs, std::int16_t gain) {
  return hn::MulFixedPoint15(hn::LoadU(WordTag(), llrs), hn::Set(WordTag(), gain));
}

template <typename Tag>
HWY_INLINE hn::Vec<Tag> clamped(Tag tag, hn::Vec<Tag> values, int limit) {
  return hn::Min(hn::Max(values, hn::Set(tag, -limit)), hn::Set(tag, limit));
}

/// Fills lifted nodes with `count` LLRs, and the rest of the last with `padding`.
void load_run(const std::int16_t* llrs, std::size_t count, std::int16_t gain, std::int8_t padding, std::int8_t* node) {
  const hn::Rebind<std::int8_t, WordTag> narrow;
  for (std::size_t first = 0; first < count; first += kLift, node += 2 * kLift) {
    for (std::size_t lane = 0; lane < kLift; lane += kWords) {
      const auto bytes = clamped(narrow, hn::DemoteTo(narrow, scaled(llrs + first + lane, gain)), kMaxChannel);
      hn::Store(bytes, narrow, node + lane);
      hn::Store(bytes, narrow, node + kLift + lane);
    }
    for (std::size_t lane = count - first; lane < kLift; ++lane) node[lane] = node[kLift + lane] = padding;
  }
}

#if HWY_TARGET == HWY_SCALAR

template <std::size_t kLanes>
void load_side_by_side(const std::int16_t* llrs, std::size_t n, std::int16_t gain, const std::uint32_t* frames,
                       std::uint64_t slots, std::int8_t* nodes) {
  for (; slots != 0; slots &= slots - 1) {
    const std::size_t slot = std::countr_zero(slots);
    for (std::size_t column = 0; column < n; ++column)
      nodes[column * kLanes + slot] =
          hn::GetLane(clamped(WordTag(), scaled(llrs + frames[slot] * n + column, gain), kMaxChannel));
  }
}

#else

/// The bytes of a vector's worth of columns, the 16 frames of each column together.
class Tile {
 public:
  HWY_INLINE void fill(const std::array<const std::int16_t*, kFramesPerLoad>& frames, std::size_t first,
                       std::int16_t gain) {
    // Two frames share each 16-bit lane, which leaves squares of 8 by 8 lanes to transpose.
    std::array<hn::Vec<WordTag>, kPairs> rows;
    HWY_UNROLL(8)
    for (std::size_t pair = 0; pair < kPairs; ++pair) {
      const auto even = clamped(WordTag(), scaled(frames[2 * pair] + first, gain), kMaxChannel);
      const auto odd = clamped(WordTag(), scaled(frames[2 * pair + 1] + first, gain), kMaxChannel);
      rows[pair] = hn::OrAnd(hn::ShiftLeft<8>(odd), even, hn::Set(WordTag(), 0xFF));
    }
    HWY_UNROLL(3)
    for (int round = 0; round < 3; ++round) {
      const auto before = rows;
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < kPairs / 2; ++i) {
        rows[2 * i] = hn::InterleaveLower(WordTag(), before[i], before[i + kPairs / 2]);
        rows[2 * i + 1] = hn::InterleaveUpper(WordTag(), before[i], before[i + kPairs / 2]);
      }
    }
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < kPairs; ++i) hn::Store(hn::BitCast(ByteTag(), rows[i]), ByteTag(), &bytes_[i * kBytes]);
  }

  const std::int8_t* column(std::size_t index) const {
    return &bytes_[index % kPairs * kBytes + index / kPairs * kFramesPerLoad];
  }

 private:
  static constexpr std::size_t kPairs = kFramesPerLoad / 2;

  alignas(64) std::array<std::int8_t, kPairs * kBytes> bytes_;
};

template <std::size_t kLanes>
void load_side_by_side(const std::int16_t* llrs, std::size_t n, std::int16_t gain, const std::uint32_t* frames,
                       std::uint64_t slots, std::int8_t* nodes) {
  const hn::CappedTag<std::int8_t, kLanes> tag;
  while (slots != 0) {
    std::array<const std::int16_t*, kFramesPerLoad> starts;
    starts.fill(llrs);
    alignas(64) std::array<std::int8_t, kLanes> frame_of_lane;
    frame_of_lane.fill(-1);
    for (std::size_t frame = 0; frame < kFramesPerLoad && slots != 0; ++frame, slots &= slots - 1) {
      starts[frame] = llrs + frames[std::countr_zero(slots)] * n;
      frame_of_lane[std::countr_zero(slots)] = frame;
    }
    Tile tile;
    for (std::size_t first = 0; first < n; first += kWords) {
      tile.fill(starts, first, gain);
      for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
        const auto picks = hn::Load(tag, &frame_of_lane[lane]);
        const auto kept = hn::Lt(picks, hn::Zero(tag));
        std::int8_t* node = nodes + first * kLanes + lane;
        for (std::size_t column = 0; column < std::min(kWords, n - first); ++column, node += kLanes) {
          const auto loaded = hn::TableLookupBytesOr0(hn::LoadDup128(tag, tile.column(column)), picks);
          hn::Store(hn::IfThenElse(kept, hn::Load(tag, node), loaded), tag, node);
        }
      }
    }
  }
}

#endif

template <std::size_t kLanes>
std::uint64_t read_signs_of(const Graph& graph, const std::int8_t* nodes, std::uint64_t* signs) {
  const hn::CappedTag<std::int8_t, kLanes> tag;
  const hn::RebindToUnsigned<decltype(tag)> unsigned_tag;
  const std::size_t count = graph.nodes, stride = graph.node_stride;
  std::uint64_t zeros = 0;
  for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
    const auto lanes_of = [&](auto mask) HWY_ATTR {
      std::uint64_t bits = 0;
      hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
      return bits << lane;
    };
    auto least = hn::Set(unsigned_tag, 1);
    for (std::size_t node = 0; node < count; ++node) {
      const auto beliefs = hn::Load(tag, nodes + node * stride + lane);
      least = hn::Min(least, hn::BitCast(unsigned_tag, beliefs));
      signs[node] = (lane == 0 ? 0 : signs[node]) | lanes_of(hn::Lt(beliefs, hn::Zero(tag)));
    }
    zeros |= lanes_of(hn::Eq(hn::BitCast(tag, least), hn::Zero(tag)));
  }
  return zeros;
}

}  // namespace

void load_frames_kernel(const Graph& graph, std::int16_t gain, const std::int16_t* llrs, const std::uint32_t* frames,
                        std::uint64_t slots, std::int8_t* nodes) {
  const std::size_t k = graph.layout.shape.k, n = graph.layout.shape.n;
  if (graph.layout.is_lifted()) {
    llrs += frames[0] * n;
    load_run(llrs, k, gain, kMaxBelief, nodes);
    load_run(llrs + k, n - k, gain, 0, nodes + graph.layout.parity_block() * graph.node_stride);
  } else if (graph.lanes == Graph::kWideLanes) {
    load_side_by_side<Graph::kWideLanes>(llrs, n, gain, frames, slots, nodes);
  } else {
    load_side_by_side<Graph::kNarrowLanes>(llrs, n, gain, frames, slots, nodes);
  }
}

void rate_frames_kernel(std::span<const std::int16_t> llrs, std::size_t n, std::span<std::uint32_t> ratings) {
  // Few enough that no lane overflows.
  const std::size_t sampled = std::min(n, 1024 * kWords) / kWords * kWords;
  for (std::size_t frame = 0; frame < ratings.size(); ++frame) {
    auto sums = hn::Zero(WordTag());
    for (std::size_t at = frame * n; at < frame * n + sampled; at += kWords)
      sums = hn::Add(sums, hn::Min(hn::Abs(hn::LoadU(WordTag(), &llrs[at])), hn::Set(WordTag(), Llrs::kTypical - 1)));
    alignas(64) std::array<std::int16_t, kWords> lanes;
    hn::Store(sums, WordTag(), lanes.data());
    ratings[frame] = std::accumulate(lanes.begin(), lanes.end(), 0);
  }
}

std::uint64_t read_signs_kernel(const Graph& graph, const std::int8_t* nodes, std::uint64_t* signs) {
  return graph.lanes == Graph::kWideLanes ? read_signs_of<Graph::kWideLanes>(graph, nodes, signs)
                                          : read_signs_of<Graph::kNarrowLanes>(graph, nodes, signs);
}

void revise_beliefs_kernel(std::span<std::int8_t> beliefs, const std::int8_t* old_channel,
                           const std::int8_t* new_channel) {
  const ByteTag tag;
  for (std::size_t at = 0; at < beliefs.size(); at += kBytes) {
    const auto change = hn::Sub(hn::Load(tag, new_channel + at), hn::Load(tag, old_channel + at));
    hn::Store(hn::SaturatedAdd(hn::Load(tag, &beliefs[at]), change), tag, &beliefs[at]);
  }
}

void read_extrinsic_kernel(const Graph& graph, const Arithmetic& arithmetic, const std::int8_t* beliefs,
                           const std::int8_t* channel, std::int16_t* out) {
  const hn::CappedTag<std::int16_t, Graph::kNarrowLanes> tag;
  const hn::Rebind<std::int8_t, decltype(tag)> narrow;
  // The factor is above 1, so part of it is a shift. Being odd, the rest rounds alike on both sides of zero.
  constexpr int kShift = 7;
  const auto factor = hn::Set(tag, ((Llrs::kTypical << (15 - kShift)) / arithmetic.typical) | 1);
  const std::size_t end = graph.belief_bytes(), stride = graph.node_stride, lanes = graph.lanes;
  for (std::size_t node = 0; node < end; node += stride) {
    for (std::size_t at = node; at < node + lanes; at += hn::Lanes(tag), out += hn::Lanes(tag)) {
      const auto rest = hn::SaturatedSub(hn::Load(narrow, beliefs + at), hn::Load(narrow, channel + at));
      const auto llrs = hn::MulFixedPoint15(hn::ShiftLeft<kShift>(hn::PromoteTo(tag, rest)), factor);
      hn::StoreU(clamped(tag, llrs, Llrs::kMax), tag, out);
    }
  }
}

}  // namespace noisewire::ldpc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::ldpc {

HWY_EXPORT(load_frames_kernel);
HWY_EXPORT(rate_frames_kernel);
HWY_EXPORT(read_signs_kernel);
HWY_EXPORT(revise_beliefs_kernel);
HWY_EXPORT(read_extrinsic_kernel);

void load_frames(const Graph& graph, const Arithmetic& arithmetic, const std::int16_t* llrs,
                 const std::uint32_t* frames, std::uint64_t slots, std::int8_t* nodes) {
  HWY_DYNAMIC_DISPATCH(load_frames_kernel)(graph, arithmetic.gain, llrs, frames, slots, nodes);
}

void rate_frames(std::span<const std::int16_t> llrs, std::size_t n, std::span<std::uint32_t> ratings) {
  HWY_DYNAMIC_DISPATCH(rate_frames_kernel)(llrs, n, ratings);
}

std::uint64_t read_signs(const Graph& graph, const std::int8_t* nodes, std::uint64_t* signs) {
  return HWY_DYNAMIC_DISPATCH(read_signs_kernel)(graph, nodes, signs);
}

void revise_beliefs(std::span<std::int8_t> beliefs, const std::int8_t* old_channel, const std::int8_t* new_channel) {
  HWY_DYNAMIC_DISPATCH(revise_beliefs_kernel)(beliefs, old_channel, new_channel);
}

void read_extrinsic(const Graph& graph, const Arithmetic& arithmetic, const std::int8_t* beliefs,
                    const std::int8_t* channel, std::int16_t* out) {
  HWY_DYNAMIC_DISPATCH(read_extrinsic_kernel)(graph, arithmetic, beliefs, channel, out);
}

}  // namespace noisewire::ldpc
#endif
