#include "common/noise/fitting/mark_tree.h"

#include <cmath>
#include <numbers>
#include <unordered_map>

namespace noisewire {
namespace {

using Matrix = std::array<double, 4>;

constexpr std::uint32_t kLeaves = 2;
constexpr int kExponentBias = 1023, kMantissaBits = 52;

Matrix product(const Matrix& a, const Matrix& b) {
  return {a[0] * b[0] + a[1] * b[2], a[0] * b[1] + a[1] * b[3], a[2] * b[0] + a[3] * b[2], a[2] * b[1] + a[3] * b[3]};
}
Matrix transposed(const Matrix& a) { return {a[0], a[2], a[1], a[3]}; }
Matrix scaled(const Matrix& a, double factor) { return {a[0] * factor, a[1] * factor, a[2] * factor, a[3] * factor}; }
void add(const Matrix& a, Matrix& total) { std::ranges::transform(a, total, total.begin(), std::plus()); }

// As std::ilogb and std::ldexp, which would take most of the time.
std::int64_t exponent_of(double value) { return (std::bit_cast<std::int64_t>(value) >> kMantissaBits) - kExponentBias; }
double two_to(std::int64_t power) { return std::bit_cast<double>((power + kExponentBias) << kMantissaBits); }

}  // namespace

MarkTree::MarkTree(ConstBits marks) : nodes_(kLeaves) {
  // Every byte gets a node at once, which spares seven lookups in eight.
  std::vector<std::uint32_t> patterns = {0, 1};
  for (int width = 1; width < 8; width *= 2) {
    std::vector<std::uint32_t> doubled;
    for (const std::uint32_t later : patterns) {
      for (const std::uint32_t earlier : patterns) doubled.push_back(join(earlier, later));
    }
    patterns = std::move(doubled);
  }
  std::vector<std::uint32_t> row;
  for (const std::uint8_t byte : marks.bytes().first(marks.size / 8)) row.push_back(patterns[byte]);
  for (std::size_t at = marks.size / 8 * 8; at < marks.size; ++at) row.push_back(marks[at] ? 1 : 0);
  while (row.size() > 1) join_neighbours(row);
  root_ = row.front();
}

std::uint32_t MarkTree::join(std::uint32_t left, std::uint32_t right) {
  nodes_.push_back({left, right});
  return nodes_.size() - 1;
}

void MarkTree::join_neighbours(std::vector<std::uint32_t>& row) {
  // The stretches that repeat most are met early, and a small table stays in cache.
  constexpr std::size_t kMostRemembered = 1 << 16;
  std::unordered_map<std::uint64_t, std::uint32_t> known;
  for (std::size_t pair = 0; pair < row.size() / 2; ++pair) {
    const std::uint32_t left = row[2 * pair], right = row[2 * pair + 1];
    const std::uint64_t key = std::uint64_t{left} << 32 | right;
    const auto found = known.find(key);
    row[pair] = found != known.end() ? found->second : join(left, right);
    if (found == known.end() && known.size() < kMostRemembered) known.emplace(key, row[pair]);
  }
  if (row.size() % 2 != 0) row[row.size() / 2] = row.back();
  row.resize(divide_up(row.size(), 2));
}

void MarkTree::multiply_up(const ErrorChain& chain) {
  const Matrix moves = {1 - chain.to_bad, chain.to_bad, chain.to_good, 1 - chain.to_good};
  nodes_[0].chances = product({1 - chain.good, 0, 0, 1 - chain.bad}, moves);
  nodes_[1].chances = product({chain.good, 0, 0, chain.bad}, moves);
  for (Node& node : std::span(nodes_).subspan(kLeaves)) {
    const Node &left = nodes_[node.left], &right = nodes_[node.right];
    const Matrix both = product(left.chances, right.chances);
    const std::int64_t excess = exponent_of((both[0] + both[1]) + (both[2] + both[3]));
    node.chances = scaled(both, two_to(-excess));
    node.exponent = left.exponent + right.exponent + excess;
  }
}

void MarkTree::differentiate_down(const Matrix& at_root) {
  slopes_.assign(nodes_.size(), {});
  slopes_[root_] = at_root;
  for (std::size_t at = root_; at >= kLeaves; --at) {
    const Node &node = nodes_[at], &left = nodes_[node.left], &right = nodes_[node.right];
    const Matrix slope = scaled(slopes_[at], two_to(left.exponent + right.exponent - node.exponent));
    add(product(slope, transposed(right.chances)), slopes_[node.left]);
    add(product(transposed(left.chances), slope), slopes_[node.right]);
  }
}

ChainCounts MarkTree::expect(const ErrorChain& chain) {
  multiply_up(chain);
  const Node& root = nodes_[root_];
  const double bad = chain.bad_share(), good = 1 - bad;
  const double chance = good * (root.chances[0] + root.chances[1]) + bad * (root.chances[2] + root.chances[3]);
  // The expected count of an event is its chance times the slope of the log likelihood in that chance.
  differentiate_down(scaled({good, good, bad, bad}, 1 / chance));
  const auto in_state = [&](std::size_t stay, std::size_t exit) {
    const auto count = [&](std::size_t mark, std::size_t move) {
      return slopes_[mark][move] * nodes_[mark].chances[move];
    };
    const double errors = count(1, stay) + count(1, exit);
    return ChainCounts::InState{errors + count(0, stay) + count(0, exit), errors, count(0, exit) + count(1, exit)};
  };
  return {.good = in_state(0, 1),
          .bad = in_state(3, 2),
          .log_likelihood = std::log(chance) + static_cast<double>(root.exponent) * std::numbers::ln2};
}

}  // namespace noisewire
