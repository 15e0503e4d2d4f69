#include "common/codes/turbo/permutation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/bits/bits.h"
#include "common/codes/turbo/constituent.h"
#include "common/codes/turbo/lte_polynomials.h"
#include "common/random/generator.h"

namespace noisewire::turbo {
namespace {

/// Shorter windows would spend too much on their edges. Every LTE size divides into windows of this length or more.
constexpr std::size_t kMinWindowLength = 96;

/// Draws a permutation in which two steps lie at least `spread_` apart, adding their distance before it to that after.
class SpreadSearch {
 public:
  explicit SpreadSearch(std::size_t k)
      : windows_(k),
        size_(windows_.total()),
        spread_(std::min<std::size_t>(kMaxSpread, 0.8 * std::sqrt(k))),
        dice_(Key(k).child("turbo permutation")),
        sources_(size_) {}

  WindowedPermutation run() {
    scatter_offsets();
    for (std::size_t offset = 1; offset < windows_.length; ++offset)
      settle(offset, [&] { return try_trading_offsets(offset); });
    WindowedPermutation result{.sources = sources_};
    spread_ /= 2;  // Each repair from here on costs a swap in every pass of the decoder.
    for (const std::size_t step : gather_padding()) settle(step, [&] { return try_trading_steps(step); });
    result.swaps = swaps_;
    return result;
  }

 private:
  static constexpr std::size_t kMaxSpread = 128, kTriesPerSpread = 200;

  /// Step 0 keeps bit 0. As distances wrap around, that keeps the two encoders from ending on the same bits.
  void scatter_offsets() {
    const std::size_t length = windows_.length;
    std::iota(sources_.begin(), sources_.begin() + length, 0);
    for (std::size_t offset = length - 1; offset > 0; --offset) {
      std::swap(sources_[offset], sources_[1 + dice_.below(offset)]);
      sources_[offset] = in_any_window(sources_[offset]);
    }
    for (std::size_t step = length; step < size_; ++step) sources_[step] = wrap(sources_[step - length] + length);
  }

  template <typename Try>
  void settle(std::size_t step, Try try_trading) {
    if (!crowded(step)) return;
    for (std::size_t tries = 1; !try_trading(); ++tries) {
      if (tries % kTriesPerSpread == 0) --spread_;
    }
  }

  bool try_trading_offsets(std::size_t offset) {
    const std::size_t other = 1 + dice_.below(windows_.length - 1);
    const std::size_t mine = sources_[offset], theirs = sources_[other];
    assign(offset, in_any_window(theirs));
    assign(other, in_any_window(mine));
    if (!crowded(offset) && !crowded(other)) return true;
    assign(offset, mine);
    assign(other, theirs);
    return false;
  }

  bool try_trading_steps(std::size_t step) {
    const std::size_t other = windows_.padding + dice_.below(size_ - windows_.padding);
    trade(step, other);
    if (!crowded(step) && !crowded(other)) return true;
    std::swap(sources_[step], sources_[other]);
    swaps_.pop_back();
    return false;
  }

  /// Gives the padding back to the first steps, and returns the steps that held it.
  std::vector<std::size_t> gather_padding() {
    std::vector<std::size_t> holders;
    std::size_t first = 0;
    for (std::size_t step = windows_.padding; step < size_; ++step) {
      if (sources_[step] >= windows_.padding) continue;
      while (sources_[first] < windows_.padding) ++first;
      trade(step, first);
      holders.push_back(step);
    }
    return holders;
  }

  /// Two ones a whole number of periods apart in both encoders make a light codeword, so those need twice the room.
  bool crowded(std::size_t step) const {
    const auto too_near = [&](std::size_t period, std::size_t room) {
      for (std::size_t gap = period; gap < room; gap += period) {
        for (const std::size_t neighbour : {wrap(step + gap), wrap(step + size_ - gap)}) {
          const std::size_t ahead = wrap(sources_[step] + size_ - sources_[neighbour]);
          const std::size_t distance = std::min(ahead, size_ - ahead);
          if (gap + distance < room && distance % period == 0) return true;
        }
      }
      return false;
    };
    return too_near(1, spread_) || too_near(kPeriod, 2 * spread_);
  }

  void assign(std::size_t offset, std::size_t source) {
    for (std::size_t before = 0; before < size_; before += windows_.length)
      sources_[before + offset] = wrap(before + source);
  }
  void trade(std::size_t step, std::size_t other) {
    std::swap(sources_[step], sources_[other]);
    swaps_.emplace_back(step, other);
  }
  std::size_t in_any_window(std::size_t source) { return wrap(source + dice_.below(windows_.count) * windows_.length); }
  std::size_t wrap(std::size_t position) const { return position < size_ ? position : position - size_; }

  Windows windows_;
  std::size_t size_, spread_;
  Dice dice_;
  std::vector<std::uint32_t> sources_;
  std::vector<Swap> swaps_;
};

}  // namespace

Windows::Windows(std::size_t k)
    : count(std::bit_floor(std::clamp<std::size_t>(k / kMinWindowLength, 1, kMaxWindows))),
      length(2 * divide_up(k, 2 * count)),
      padding(total() - k) {}

WindowedPermutation windowed_permutation(std::size_t k) {
  const auto* const lte = std::ranges::find(kLtePolynomials, k, &Polynomial::k);
  if (lte == kLtePolynomials.end()) return SpreadSearch(k).run();
  std::vector<std::uint32_t> sources(k);
  for (std::uint64_t step = 0; step < k; ++step) sources[step] = (lte->f1 + lte->f2 * step) * step % k;
  return {.sources = std::move(sources)};
}

std::vector<std::uint32_t> permutation(std::size_t k) {
  auto [sources, swaps] = windowed_permutation(k);
  for (const auto& [step, other] : swaps) std::swap(sources[step], sources[other]);
  const std::size_t padding = sources.size() - k;
  sources.erase(sources.begin(), sources.begin() + padding);
  for (std::uint32_t& source : sources) source -= padding;
  return std::move(sources);
}

}  // namespace noisewire::turbo
