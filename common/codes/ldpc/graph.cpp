#include "common/codes/ldpc/graph.h"

#include <algorithm>
#include <utility>

namespace noisewire::ldpc {
namespace {

constexpr std::size_t kMostWideBits = 10'000;

}  // namespace

Graph::Graph(const Layout& source)
    : layout(source),
      lanes(layout.is_lifted() || layout.shape.n <= kMostWideBits ? kWideLanes : kNarrowLanes),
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

}  // namespace noisewire::ldpc
