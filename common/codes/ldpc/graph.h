#pragma once

#include "common/codes/ldpc/layout.h"
#include "common/support/lazy.h"

namespace noisewire::ldpc {

/// A layout as the decoders walk it. A node is a byte in each of `lanes` lanes, and there is one for each column of
/// blocks. Its lanes are different frames or, in a lifted layout, the 64 columns of one frame.
///
/// A lifted node is stored twice in a row, so that one unaligned load rotates it. It stays as its last check left it,
/// which after a whole iteration is unrotated.
struct Graph {
  static constexpr std::size_t kWideLanes = kLift;
  static constexpr std::size_t kNarrowLanes = 16;

  Graph(const Layout& source, std::size_t node_lanes);

  std::size_t belief_bytes() const { return nodes * node_stride; }
  std::size_t message_bytes() const { return offsets.total_size() * lanes; }

  const Layout& layout;
  std::size_t lanes, slots;  ///< `slots` frames are decoded side by side.
  std::size_t nodes, node_stride, heaviest_check = 0;
  PackedLists checks;   ///< As in the matrix.
  PackedLists offsets;  ///< Where each of them loads its beliefs.
};

/// A layout's graphs of both widths, each built when it is first needed.
class Graphs {
 public:
  explicit Graphs(const Lazy<Layout>& layout);

  const Layout& layout() const { return *layout_; }
  /// The one that decodes this many frames the soonest. The answers are the same.
  const Graph& for_frames(std::size_t frames) const;

 private:
  const Lazy<Layout>& layout_;
  Lazy<Graph> wide_, narrow_;
};

}  // namespace noisewire::ldpc
