#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace noisewire {

/// One of the equally likely columns of Walker's alias method. It yields its own index for a uniform number below
/// `keep`, and otherwise `alias`.
struct AliasColumn {
  std::uint64_t keep = 0;
  std::uint64_t alias = 0;
};

/// Columns that give each index exactly its mass. The masses add up to `height` times their count. A column that is
/// all its own has itself as alias and keeps nothing, so `keep` is always below `height`.
std::vector<AliasColumn> alias_columns(std::vector<std::uint64_t> masses, std::uint64_t height);

/// Turns a random word into an index, with chances in proportion to given weights, rounded to multiples of 2^-63.
class AliasTable {
 public:
  explicit AliasTable(std::span<const double> weights);

  std::uint64_t draw(std::uint64_t word) const {
    const std::uint64_t index = word & index_mask_;
    const AliasColumn column = columns_[index];
    // Arithmetic, since a branch here would be guessed wrong half the time.
    const std::uint64_t kept = -static_cast<std::uint64_t>(word < column.keep);
    return column.alias ^ ((column.alias ^ index) & kept);
  }

  /// The share of all words that yield each index.
  std::vector<double> chances() const;

 private:
  std::vector<AliasColumn> columns_;  ///< `keep` is scaled to a whole word, clear of the bits that pick the column.
  std::uint64_t index_mask_;
};

}  // namespace noisewire
