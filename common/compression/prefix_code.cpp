#include "common/compression/prefix_code.h"

#include <algorithm>
#include <array>
#include <iterator>

namespace noisewire {
namespace {

using Weight = __uint128_t;

struct Leaf {
  std::uint64_t count = 0;
  std::size_t symbol = 0;

  auto operator<=>(const Leaf&) const = default;
};

std::vector<Leaf> rarest_first(std::span<const std::uint64_t> counts) {
  std::vector<Leaf> leaves;
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol)
    if (counts[symbol] > 0) leaves.push_back({counts[symbol], symbol});
  std::ranges::sort(leaves);
  return leaves;
}

std::array<std::uint64_t, 256> codewords_of_each_length(const CodeLengths& lengths) {
  std::array<std::uint64_t, 256> codewords{};
  for (const std::uint8_t length : lengths) ++codewords[length];
  codewords[0] = 0;
  return codewords;
}

}  // namespace

std::string Codeword::text() const {
  std::string digits;
  for (std::size_t bit = length; bit-- > 0;) digits += ((bits >> bit) & 1) != 0 ? '1' : '0';
  return digits;
}

// Branches are made in order of weight, so the lightest node is at the head of the leaves or of the branches.
CodeLengths huffman_lengths(std::span<const std::uint64_t> counts) {
  const std::vector<Leaf> leaves = rarest_first(counts);
  CodeLengths lengths(counts.size());
  if (leaves.size() == 1) lengths[leaves[0].symbol] = 1;
  if (leaves.size() <= 1) return lengths;

  std::vector<Weight> branches(leaves.size() - 1);
  std::vector<std::size_t> leaf_parents, branch_parents;
  for (std::size_t branch = 0; branch < branches.size(); ++branch) {
    for (int child = 0; child < 2; ++child) {
      const std::size_t leaf = leaf_parents.size(), older = branch_parents.size();
      const bool takes_leaf = leaf < leaves.size() && (older == branch || leaves[leaf].count <= branches[older]);
      branches[branch] += takes_leaf ? leaves[leaf].count : branches[older];
      (takes_leaf ? leaf_parents : branch_parents).push_back(branch);
    }
  }
  std::vector<std::uint8_t> depths(branches.size());
  for (std::size_t branch = branch_parents.size(); branch-- > 0;) depths[branch] = depths[branch_parents[branch]] + 1;
  for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf)
    lengths[leaves[leaf].symbol] = depths[leaf_parents[leaf]] + 1;
  return lengths;
}

// Package-merge (Larmore and Hirschberg): each level holds every leaf, and the items of the level below in pairs.
// The 2n - 2 lightest items of the top level are unpacked, and a symbol gets a bit for each time that it appears.
CodeLengths limited_lengths(std::span<const std::uint64_t> counts, std::size_t limit) {
  const std::vector<Leaf> leaves = rarest_first(counts);
  if (leaves.size() <= 2) return huffman_lengths(counts);

  struct Item {
    Weight weight = 0;
    bool is_leaf = false;
  };
  std::vector<Item> singles, packages;
  std::ranges::transform(leaves, std::back_inserter(singles), [](const Leaf& leaf) { return Item{leaf.count, true}; });
  std::vector<std::vector<Item>> levels(limit);
  for (std::vector<Item>& level : levels) {
    level.resize(singles.size() + packages.size());
    std::ranges::merge(singles, packages, level.begin(), {}, &Item::weight, &Item::weight);
    packages.clear();
    for (std::size_t at = 0; at + 1 < level.size(); at += 2)
      packages.push_back({level[at].weight + level[at + 1].weight, false});
  }

  CodeLengths lengths(counts.size());
  std::size_t taken = 2 * leaves.size() - 2;
  for (std::size_t level = limit; level-- > 0;) {
    const std::size_t taken_leaves = std::ranges::count_if(std::span(levels[level]).first(taken), &Item::is_leaf);
    for (std::size_t leaf = 0; leaf < taken_leaves; ++leaf) ++lengths[leaves[leaf].symbol];
    taken = 2 * (taken - taken_leaves);
  }
  return lengths;
}

std::vector<Codeword> canonical_codewords(const CodeLengths& lengths) {
  const auto of_length = codewords_of_each_length(lengths);
  std::array<__uint128_t, 256> next{};
  for (std::size_t length = 1; length < next.size(); ++length)
    next[length] = (next[length - 1] + of_length[length - 1]) << 1;
  std::vector<Codeword> codewords;
  codewords.reserve(lengths.size());
  for (const std::uint8_t length : lengths) codewords.push_back({length > 0 ? next[length]++ : 0, length});
  return codewords;
}

__uint128_t coded_bits(std::span<const std::uint64_t> counts, const CodeLengths& lengths) {
  Weight bits = 0;
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) bits += Weight{counts[symbol]} * lengths[symbol];
  return bits;
}

// From the longest codewords up, so that the sum for a complete code is exact.
double kraft_sum(const CodeLengths& lengths) {
  const auto of_length = codewords_of_each_length(lengths);
  double sum = 0;
  for (std::size_t length = of_length.size() - 1; length > 0; --length) sum = (sum + of_length[length]) / 2;
  return sum;
}

}  // namespace noisewire
