#include "common/inference/chain_learner.h"

#include <numbers>

#include "common/bits/bit_ops.h"
#include "common/inference/estimates.h"

namespace noisewire {
namespace {

constexpr std::size_t kMostRateTrials = 12, kMostFailingRateTrials = 3, kMostChainTrials = 6, kBaumWelchRounds = 6;
/// Tried when every frame fails, as that can hide the very bursts that would rescue them.
constexpr ErrorChain kTrialBursts{.to_bad = 0.01, .to_good = 0.03, .good = 0.05, .bad = 0.45};

ErrorChain without_memory(double error_rate) { return {.good = error_rate, .bad = error_rate}; }

bool within(double share, double a, double b) { return std::abs(a - b) <= share * std::max(a, b); }

/// Whether a new estimate is too near the last to change how a decoder behaves.
bool alike(const ErrorChain& a, const ErrorChain& b) {
  return within(0.02, a.error_rate(), b.error_rate()) && within(0.1, a.memory(), b.memory()) &&
         within(0.05, a.bad, b.bad);
}

class Study {
 public:
  Study(BurstDecoder& decoder, const Shape& shape, ConstBits arrived)
      : decoder_(decoder), shape_(shape), arrived_(arrived) {}

  LearnedChain run() {
    const LearnedChain independent{without_memory(settle_rate()), !all_failed_};
    if (!iterative_ && shape_.block_frames == 1) return independent;
    std::optional<ErrorChain> chain = find_memory(varied_chains(independent.chain.good));
    if (!chain && all_failed_) chain = kTrialBursts;
    for (std::size_t trial = 0; chain && trial < kMostChainTrials; ++trial) {
      const ErrorChain last = *chain;
      examine(last);
      chain = find_memory({last});
      if (chain && alike(*chain, last)) break;
    }
    return chain ? LearnedChain{*chain, !all_failed_} : independent;
  }

 private:
  void examine(const ErrorChain& chain) {
    const Decoded decoded = decoder_.examine(chain, arrived_);
    iterative_ = decoded.iterations > 0;
    all_failed_ = iterative_ && count_ones(decoded.flags) == decoded.flags.size;
    if (!iterative_) return;
    // A frame that has not converged is wrong about how sure it is, so it is heard only if there is no other.
    const std::vector<bool> flagged = flagged_blocks(decoded, shape_);
    if (std::ranges::count(flagged, false) == 0) return;
    for (std::size_t block = 0; block < flagged.size(); ++block)
      if (flagged[block]) decoder_.forget(block);
  }

  /// The error rate that the code confirms when it is told to expect it. Told too low a rate, a code is too sure of
  /// itself and reports too high a one, so the answer lies between a trial and its report.
  double settle_rate() {
    struct Trial {
      double log_rate, excess;
    };
    std::optional<Trial> low, high;
    double rate = kFirstErrorRate;
    for (std::size_t trial = 0; trial < (all_failed_ ? kMostFailingRateTrials : kMostRateTrials); ++trial) {
      examine(without_memory(rate));
      const double reported = std::min(likeliest_error_rate(decoder_.evidence(), rate), 0.49);
      if (within(0.01, reported, rate)) return reported;
      (reported > rate ? low : high) = {std::log(rate), std::log(reported / rate)};
      if (low && high) {
        const double share = std::clamp(low->excess / (low->excess - high->excess), 0.1, 0.9);
        rate = round_chance(std::exp(std::lerp(low->log_rate, high->log_rate, share)));
      } else {
        rate = std::max(reported, rate / 100);
      }
    }
    return rate;
  }

  /// A chain with memory, if one explains the evidence better than a rate alone by more than its parameters cost.
  std::optional<ErrorChain> find_memory(const std::vector<ErrorChain>& starts) {
    const Evidence evidence = decoder_.evidence();
    const ErrorChain chain = likeliest_chain(evidence, starts, kBaumWelchRounds);
    const ErrorChain rival = without_memory(likeliest_error_rate(evidence, chain.error_rate()));
    const double saved_bits = (evidence(chain).log_likelihood - evidence(rival).log_likelihood) / std::numbers::ln2;
    const double price = parameter_bits(4, arrived_.size) - parameter_bits(1, arrived_.size);
    // One error makes a short code doubt every bit of its frame. That counts the evidence n times over, and it looks
    // like a burst that is longer than the interleaver is deep.
    const bool believable = iterative_ || (saved_bits > price * shape_.n && chain.memory() < shape_.block_frames);
    return saved_bits > price && believable ? std::optional(chain) : std::nullopt;
  }

  BurstDecoder& decoder_;
  Shape shape_;
  ConstBits arrived_;
  bool iterative_ = false, all_failed_ = false;
};

}  // namespace

LearnedChain learn_chain(BurstDecoder& decoder, const Shape& shape, ConstBits arrived) {
  return Study(decoder, shape, arrived).run();
}

}  // namespace noisewire
