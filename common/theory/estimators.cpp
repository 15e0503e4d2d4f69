#include "common/theory/estimators.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace noisewire {
namespace {

/// The sum of `term(share)` over the symbols that occur.
double sum_over_shares(Counts counts, const auto& term) {
  const auto total = static_cast<double>(total_of(counts));
  double sum = 0;
  for (const std::uint64_t count : counts)
    if (count > 0) sum += term(static_cast<double>(count) / total);
  return sum;
}

}  // namespace

std::uint64_t total_of(Counts counts) { return std::reduce(counts.begin(), counts.end()); }

std::uint64_t distinct_in(Counts counts) { return counts.size() - std::ranges::count(counts, 0); }

double miller_madow_entropy(Counts counts) {
  const double total = total_of(counts);
  return total == 0 ? 0 : entropy_of(counts) + (distinct_in(counts) - 1) / (2 * total * std::numbers::ln2);
}

double chao_shen_entropy(Counts counts) {
  const double total = total_of(counts);
  // Where every symbol is seen once, one is taken as repeated, or nothing would be covered.
  const double coverage = std::max(1 - unseen_mass(counts), 1 / std::max(total, 1.0));
  return sum_over_shares(counts, [&](double share) {
    const double chance = coverage * share;
    return chance * std::log2(chance) / std::expm1(total * std::log1p(-chance));
  });
}

double unseen_mass(Counts counts) {
  return static_cast<double>(std::ranges::count(counts, 1)) / std::max<double>(total_of(counts), 1);
}

double renyi_entropy(Counts counts, double order) {
  if (distinct_in(counts) < 2) return 0;
  if (order == 1) return entropy_of(counts);
  if (std::isinf(order)) return information_content(std::ranges::max(counts), total_of(counts));
  return std::log2(sum_over_shares(counts, [&](double share) { return std::pow(share, order); })) / (1 - order);
}

double information_spread(Counts counts) {
  const double mean = entropy_of(counts);
  return std::sqrt(sum_over_shares(counts, [&](double share) { return share * std::pow(std::log2(share) + mean, 2); }));
}

double cross_entropy(Counts counts, Counts model) {
  const std::uint64_t model_total = total_of(model);
  double bits = 0;
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol)
    if (counts[symbol] > 0) bits += counts[symbol] * information_content(model[symbol], model_total);
  return bits / std::max<double>(total_of(counts), 1);
}

double information_content(std::uint64_t count, std::uint64_t total) {
  return std::log2(static_cast<double>(total) / static_cast<double>(count));
}

}  // namespace noisewire
