#pragma once

#include <array>

#include "common/inference/chain_counts.h"

namespace noisewire {

/// A sequence of marks as a binary tree in which equal stretches share a node. The likelihood of a chain is a product
/// of one 2x2 matrix per mark, so it costs one product per node: far fewer than there are marks.
class MarkTree {
 public:
  /// `marks` must not be empty.
  explicit MarkTree(ConstBits marks);

  std::size_t nodes() const { return nodes_.size(); }
  /// ln P(marks), from a stationary start. The chain's chances must lie strictly between 0 and 1.
  double log_likelihood(const ErrorChain& chain);
  /// What the marks imply under the chain last given to `log_likelihood`: the first half of a Baum-Welch step.
  ChainCounts expected_counts();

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
  double root_chance() const;

  std::vector<Node> nodes_;  ///< The marks 0 and 1, then each node after its children.
  std::vector<Matrix> slopes_;
  std::uint32_t root_ = 0;
  double bad_at_start_ = 0;
};

}  // namespace noisewire
