#pragma once

#include <array>

#include "common/noise/fitting/baum_welch.h"

namespace noisewire {

/// A sequence of marks as a binary tree in which equal stretches share a node. The likelihood of a chain is a product
/// of one 2x2 matrix per mark, so it costs one product per node: far fewer than there are marks.
class MarkTree {
 public:
  /// `marks` must not be empty.
  explicit MarkTree(ConstBits marks);

  std::size_t nodes() const { return nodes_.size(); }
  /// As `Evidence`.
  ChainCounts expect(const ErrorChain& chain);

 private:
  /// Row by row, from the state at a stretch's first mark to the state after its last; good comes first.
  using Matrix = std::array<double, 4>;
  struct Node {
    std::uint32_t left = 0, right = 0;
    std::int64_t exponent = 0;  ///< The stretch's chances are `chances` times 2 to this power.
    Matrix chances{};
  };

  std::uint32_t join(std::uint32_t left, std::uint32_t right);
  void join_neighbours(std::vector<std::uint32_t>& row);
  void multiply_up(const ErrorChain& chain);
  void differentiate_down(const Matrix& at_root);

  std::vector<Node> nodes_;  ///< The marks 0 and 1, then each node after its children.
  std::vector<Matrix> slopes_;
  std::uint32_t root_ = 0;
};

}  // namespace noisewire
