#include "common/codes/ldpc/graph.h"

#include <algorithm>
#include <utility>

namespace noisewire::ldpc {
namespace {

/// The messages of a longer code leave the cache, so wide nodes repay only where most of their lanes are in use.
constexpr std::size_t kMostCachedBits = 10'000, kLeastWideFrames = 40;

}  // namespace

Graph::Graph(const Layout& source, std::size_t node_lanes)
    : layout(source),
      lanes(node_lanes),
      slots(layout.is_lifted() ? 1 : lanes),
      nodes(layout.matrix.columns / layout.matrix.lift),
      node_stride(layout.is_lifted() ? 2 * lanes : lanes) {
  const std::size_t lift = layout.matrix.lift;
  Indices rotations(nodes), loads;
  for (const Indices& row : layout.matrix.rows) {
    loads.clear();
    for (const std::uint32_t column : row) {
      const std::uint32_t node = column / lift, shift = column % lift;
      loads.push_back(node * node_stride + (shift - std::exchange(rotations[node], shift)) % kLift);
    }
    checks.push_back(row);
    offsets.push_back(loads);
    heaviest_check = std::max(heaviest_check, row.size());
  }
}

Graphs::Graphs(const Lazy<Layout>& layout)
    : layout_(layout),
      wide_([&layout] { return Graph(*layout, Graph::kWideLanes); }),
      narrow_([&layout] { return Graph(*layout, Graph::kNarrowLanes); }) {}

const Graph& Graphs::for_frames(std::size_t frames) const {
  return layout_->is_lifted() || layout_->shape.n <= kMostCachedBits || frames >= kLeastWideFrames ? *wide_ : *narrow_;
}

}  // namespace noisewire::ldpc
