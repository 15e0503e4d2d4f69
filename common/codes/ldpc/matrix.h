#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace noisewire::ldpc {

inline constexpr std::size_t kMaxColumns = std::size_t{1} << 18;
inline constexpr std::size_t kMaxOnes = std::size_t{1} << 21;

/// The side of the built-in codes' circulants: the bits of a word, and the lanes of a decoder.
inline constexpr std::size_t kLift = 64;

using Indices = std::vector<std::uint32_t>;

/// A sparse binary matrix, made of square blocks that are zero or a rotated identity.
struct Matrix {
  std::size_t columns = 0;
  /// The columns of the ones in the top row of each row of blocks. The next row has each a place to the right.
  std::vector<Indices> rows;
  std::size_t lift = 1;  ///< The side of a block.

  /// The same matrix, with every row spelled out.
  Matrix expanded() const;
  /// For each column of blocks, the rows of blocks that meet it.
  std::vector<Indices> rows_of_columns() const;
};

/// Lists of indices end to end, for the loops that visit them all.
class PackedLists {
 public:
  void push_back(std::span<const std::uint32_t> list) {
    indices_.insert(indices_.end(), list.begin(), list.end());
    starts_.push_back(indices_.size());
  }

  std::size_t size() const { return starts_.size() - 1; }
  std::size_t total_size() const { return indices_.size(); }
  std::span<const std::uint32_t> operator[](std::size_t list) const {
    return {indices_.data() + starts_[list], indices_.data() + starts_[list + 1]};
  }

 private:
  Indices indices_, starts_{0};
};

/// 64 parity sums at once. With a lift of 1, a word holds one column of 64 frames; with `kLift`, 64 columns of one.
template <std::size_t kSide>
std::uint64_t parities(std::span<const std::uint32_t> columns, const std::uint64_t* words) {
  std::uint64_t sums = 0;
  // Most rows end within the unrolled loop, having taken no jump. They are too short to repay a vector loop.
  for (auto column = columns.begin();;) {
#pragma GCC unroll 8
    for (int step = 0; step < 8; ++step, ++column) {
      if (column == columns.end()) return sums;
      sums ^= std::rotr(words[*column / kSide], *column % kSide);
    }
  }
}

}  // namespace noisewire::ldpc
