#include "common/source/typical_set.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace noisewire {
namespace {

constexpr std::size_t kLongestBlock = 1024, kMostSymbols = 512 * kLongestBlock;
/// One block in this many is left out at each end.
constexpr std::size_t kTailShare = 20;

/// `costs` holds the information content of each symbol in turn.
std::vector<BlockSpread> spreads_of(std::vector<double> costs) {
  std::vector<BlockSpread> spreads;
  for (std::size_t n = 1; n <= kLongestBlock && costs.size() >= kTailShare; n *= 2) {
    std::vector<double> ranked = costs;
    const auto at_rank = [&](std::size_t rank) {
      std::ranges::nth_element(ranked, ranked.begin() + rank);
      return ranked[rank];
    };
    const std::size_t tail = costs.size() / kTailShare;
    spreads.push_back({n, at_rank(tail), at_rank(costs.size() - 1 - tail)});
    for (std::size_t pair = 0; pair < costs.size() / 2; ++pair)
      costs[pair] = std::midpoint(costs[2 * pair], costs[2 * pair + 1]);
    costs.resize(costs.size() / 2);
  }
  return spreads;
}

}  // namespace

std::vector<BlockSpread> spread_of_draws(Counts counts) {
  std::vector<std::uint64_t> ends(counts.size());
  std::partial_sum(counts.begin(), counts.end(), ends.begin());
  std::mt19937_64 dice;  // The standard fixes its output, so the plot is the same everywhere.
  std::vector<double> costs(kMostSymbols);
  for (double& cost : costs) {
    const std::size_t symbol = std::ranges::upper_bound(ends, dice() % ends.back()) - ends.begin();
    cost = information_content(counts[symbol], ends.back());
  }
  return spreads_of(std::move(costs));
}

std::vector<BlockSpread> spread_in_file(const InputFile& input, Counts counts) {
  std::vector<std::uint8_t> bytes(std::min<std::uint64_t>(input.size(), kMostSymbols));
  const std::uint64_t stride = std::max<std::uint64_t>(kLongestBlock, input.size() / (kMostSymbols / kLongestBlock));
  for (std::size_t at = 0; at < bytes.size(); at += kLongestBlock)
    input.read(at / kLongestBlock * stride, std::span(bytes).subspan(at, std::min(kLongestBlock, bytes.size() - at)));
  std::vector<double> costs(bytes.size());
  std::ranges::transform(bytes, costs.begin(),
                         [&](std::uint8_t byte) { return information_content(counts[byte], input.size()); });
  return spreads_of(std::move(costs));
}

}  // namespace noisewire
