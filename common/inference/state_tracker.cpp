#include "common/inference/state_tracker.h"

#include "common/bits/aligned.h"
#include "common/bits/transpose.h"
#include "common/noise/kernels.h"

namespace noisewire {
namespace {

/// Long stretches waste less on warming up, and short ones stay in the second-level cache.
constexpr std::size_t kMostRows = 512;
/// A stretch hears only from its neighbours, so a few uses are better laid end to end than side by side.
constexpr std::size_t kLeastRows = 64;

/// Goes no higher than a typical LLR can.
double llr_of_keeping(double flip) {
  constexpr double kMost = Stretches::kMaxUnit * Llrs::kTypical;
  return std::clamp(std::log((1 - flip) / flip), -kMost, kMost);
}

/// The unit that ignoring the bursts would give, unless it leaves no room for a bit that is known to be in a clean
/// state.
double unit_for(const ErrorChain& chain) {
  constexpr double kLeastUnit = 1e-4;
  const double strongest = std::max(std::abs(llr_of_keeping(chain.good)), std::abs(llr_of_keeping(chain.bad)));
  return std::max(
      {std::abs(llr_of_keeping(chain.error_rate())) / Llrs::kTypical, 2 * strongest / Llrs::kMax, kLeastUnit});
}

}  // namespace

Llrs StateTracker::start(const ErrorChain& chain, ConstBits arrived) {
  uses_ = arrived.size;
  unit_ = unit_for(chain);
  const std::size_t all_rows = divide_up(uses_, Stretches::kCount);
  rows_ = std::max(kLeastRows, divide_up(all_rows, divide_up(all_rows, kMostRows)));

  const std::span<std::int16_t> in_time = llrs_.take(padded_uses());
  weigh_bits(arrived, 1, -1, in_time.data());
  std::ranges::fill(in_time.subspan(uses_), 0);
  transpose_values(in_time, Stretches::kCount, rows_, take_aligned(signs_, padded_uses()));
  std::ranges::fill(beliefs_.take(padded_uses()), 0);

  const auto alone = static_cast<std::int16_t>(std::lround(llr_of_keeping(chain.error_rate()) / unit_));
  weigh_bits(arrived, alone, static_cast<std::int16_t>(-alone), in_time.data());
  return {in_time.first(uses_), unit_};
}

Stretches StateTracker::tile_at(std::size_t first, double trust) {
  std::int16_t* const beliefs = take_aligned(tile_beliefs_, tile_uses());
  transpose_values(beliefs_.take(padded_uses()).subspan(first, tile_uses()), Stretches::kCount, rows_, beliefs);
  return {.rows = rows_,
          .signs = take_aligned(signs_, padded_uses()) + first,
          .beliefs = beliefs,
          .unit = unit_,
          .trust = trust,
          .scratch = take_aligned(scratch_, 2 * tile_uses())};
}

Llrs StateTracker::weigh(const ErrorChain& chain, double trust) {
  const std::span<std::int16_t> llrs = llrs_.take(padded_uses());
  std::int16_t* const in_rows = take_aligned(tile_llrs_, tile_uses());
  for (std::size_t first = 0; first < uses_; first += tile_uses()) {
    weigh_stretches(chain, tile_at(first, trust), in_rows);
    transpose_values({in_rows, tile_uses()}, rows_, Stretches::kCount, &llrs[first]);
  }
  return {llrs.first(uses_), unit_};
}

ChainCounts StateTracker::expect(const ErrorChain& chain) {
  ChainCounts counts;
  for (std::size_t first = 0; first < uses_; first += tile_uses()) count_stretches(chain, tile_at(first, 1), counts);
  return counts;
}

}  // namespace noisewire
