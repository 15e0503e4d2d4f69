#include "common/codes/algebraic/miscorrection.h"

#include <algorithm>
#include <unordered_map>

namespace noisewire::algebraic {
namespace {

constexpr std::size_t kMaxDataBits = 1024;
/// Without memory, codewords share their terms, so more can be afforded.
constexpr double kMaxCodewords = 1 << 21, kMaxCodewordsOnBursts = 1 << 18;

double light_codewords(const Design& design) {
  double of_weight = 1, count = 0;
  for (std::size_t weight = 1; weight <= std::min(design.t(), design.k); ++weight) {
    of_weight *= static_cast<double>(design.k - weight + 1) / weight * low_bits(design.symbol_bits);
    count += of_weight;
  }
  return count;
}

class CodewordSum {
 public:
  CodewordSum(const Tables& tables, const SymbolNoise& noise)
      : design_(tables.design),
        noise_(noise),
        unit_parities_(unit_parities(tables)),
        data_right_(StateChances::stationary(noise.chain)),
        known_(design_.t()) {
    for (std::size_t symbol = 0; symbol < design_.k; ++symbol) {
      for (std::size_t bit = 0; bit < design_.symbol_bits; ++bit) data_right_ = after_bit(noise.chain, data_right_, {});
      data_right_ = noise.to_next(data_right_);
    }
  }

  /// Over the codewords that add up to `reach` symbols of data, from symbol `first` on, to one with this parity.
  double beyond(std::uint64_t parity, std::size_t first, std::size_t reach) {
    double sum = 0;
    for (std::size_t symbol = first; reach > 0 && symbol < design_.k; ++symbol) {
      std::uint64_t changed = parity;
      for (std::uint32_t gray = 1; gray < 1U << design_.symbol_bits; ++gray) {
        changed ^= unit_parities_[symbol * design_.symbol_bits + std::countr_zero(gray)];
        sum += term(changed, reach - 1) + beyond(changed, symbol + 1, reach - 1);
      }
    }
    return sum;
  }

 private:
  double term(std::uint64_t parity, std::size_t reach) {
    if (!noise_.chain.memoryless()) return chance_near(parity, reach);
    const auto [place, is_new] = known_[reach].try_emplace(weights_of(parity));
    if (is_new) place->second = chance_near(parity, reach);
    return place->second;
  }

  /// A number that tells how many symbols have each count of ones.
  std::uint64_t weights_of(std::uint64_t parity) const {
    if (design_.binary()) return std::popcount(parity);
    const std::size_t count_bits = std::bit_width(design_.n - design_.k);
    std::uint64_t counts = 0;
    for (; parity != 0; parity >>= design_.symbol_bits)
      counts += std::uint64_t{1} << count_bits * std::popcount(parity & low_bits(design_.symbol_bits)) >> count_bits;
    return counts;
  }

  /// That the data arrives right, and the errors in the parity differ from `parity` in `reach` symbols at most.
  double chance_near(std::uint64_t parity, std::size_t reach) {
    by_distance_.assign(reach + 1, {});
    by_distance_[0] = data_right_;
    for (std::size_t symbol = design_.k; symbol < design_.n; ++symbol, parity >>= design_.symbol_bits) {
      StateChances further;
      for (StateChances& same : by_distance_) {
        StateChances other;
        for (std::size_t bit = 0; bit < design_.symbol_bits; ++bit) {
          const bool one = (parity >> bit & 1) != 0;
          other = one ? after_bit(noise_.chain, other + same, other) : after_bit(noise_.chain, other, other + same);
          same = one ? after_bit(noise_.chain, {}, same) : after_bit(noise_.chain, same, {});
        }
        same = noise_.to_next(same + further);
        further = other;
      }
    }
    double chance = 0;
    for (const StateChances& chances : by_distance_) chance += chances.total();
    return chance;
  }

  Design design_;
  SymbolNoise noise_;
  std::vector<std::uint64_t> unit_parities_;
  StateChances data_right_;
  std::vector<std::unordered_map<std::uint64_t, double>> known_;  ///< Terms, by reach and then by weights.
  std::vector<StateChances> by_distance_;
};

}  // namespace

std::optional<double> chance_of_miscorrection(const Tables& tables, const SymbolNoise& noise) {
  const Design& design = tables.design;
  if (design.t() == 0) return 0;
  if (design.parity_bits() >= 64 || design.shape().k > kMaxDataBits) return std::nullopt;
  if (light_codewords(design) > (noise.chain.memoryless() ? kMaxCodewords : kMaxCodewordsOnBursts)) return std::nullopt;
  return CodewordSum(tables, noise).beyond(0, 0, design.t());
}

}  // namespace noisewire::algebraic
