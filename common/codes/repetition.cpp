#include "common/codes/repetition.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/bits/scan.h"
#include "common/bits/transpose.h"
#include "common/codes/error_counts.h"
#include "common/codes/repetition_hard.h"
#include "common/codes/signs.h"
#include "common/codes/small_code.h"
#include "common/noise/rayleigh.h"

namespace noisewire {
namespace {

/// Adds up the LLRs of the copies. A tie is flagged, and settled by leaving out the last copy.
class LlrSummer final : public BayesDecoder {
 public:
  /// With `sure_ones`, the most negative LLR stands for minus infinity, which no count of other copies outweighs.
  LlrSummer(std::size_t copies, bool sure_ones)
      : copies_(copies), sure_ones_(sure_ones && (copies - 1) * Llrs::kTypical >= Llrs::kMax) {}

  void infer(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) override {
    for (std::size_t done = 0; done < out.info.size; done += kTileFrames) {
      const std::size_t count = std::min(kTileFrames, out.info.size - done);
      const auto values = received.values.subspan(done * copies_, count * copies_);
      const std::span<std::int16_t> sums = sums_.take(count);
      copies_ <= kMaxTransposedCopies && !sure_ones_ ? add_short(values, sums) : add_long(values, sums);
      const Bits info = out.info.slice(done, count), ties = out.flags.slice(done, count);
      pack_signs(sums, info, ties);
      for_each_one(ties, [&](std::size_t frame) {
        info.data[frame / 8] |= static_cast<int>(values[(frame + 1) * copies_ - 1] > 0) << (frame % 8);
      });
      if (!extrinsic.empty()) tell_each_copy(values, sums, extrinsic.data() + done * copies_);
    }
  }

 private:
  /// Not a power of two, lest the copies' rows compete for the same cache lines.
  static constexpr std::size_t kTileFrames = 480;
  static constexpr std::size_t kMaxTransposedCopies = 32;

  void add_short(std::span<const std::int16_t> values, std::span<std::int16_t> sums) {
    std::int16_t* by_copy = by_copy_.take(values.size()).data();
    transpose_values(values, sums.size(), copies_, by_copy);
    std::copy_n(by_copy, sums.size(), sums.data());
    for (std::size_t copy = 1; copy < copies_; ++copy)
      for (std::size_t frame = 0; frame < sums.size(); ++frame) sums[frame] += by_copy[copy * sums.size() + frame];
  }

  /// Clipping a sum at twice the largest LLR changes neither a decision nor an extrinsic value.
  void add_long(std::span<const std::int16_t> values, std::span<std::int16_t> sums) const {
    for (std::size_t frame = 0; frame < sums.size(); ++frame) {
      const std::int16_t* first = values.data() + frame * copies_;
      sums[frame] = std::clamp(std::accumulate(first, first + copies_, 0), -2 * Llrs::kMax, 2 * Llrs::kMax);
      if (sure_ones_ && std::count(first, first + copies_, -Llrs::kMax) > 0) sums[frame] = -2 * Llrs::kMax;
    }
  }

  void tell_each_copy(std::span<const std::int16_t> values, std::span<const std::int16_t> sums,
                      std::int16_t* extrinsic) const {
    // Eight at a time; those too many are overwritten by the next frame, or fall in the slack.
    for (std::size_t frame = 0; frame < sums.size(); ++frame)
      for (std::size_t copy = 0; copy < copies_; copy += 8)
        std::fill_n(extrinsic + frame * copies_ + copy, 8, std::int16_t{sums[frame]});
    for (std::size_t at = 0; at < values.size(); ++at)
      extrinsic[at] = std::clamp<std::int16_t>(extrinsic[at] - values[at], -Llrs::kMax, Llrs::kMax);
  }

  std::size_t copies_;
  bool sure_ones_;
  Buffer<std::int16_t> by_copy_, sums_;
};

class Repetition final : public SmallCode {
 public:
  Repetition(std::size_t copies, Rule rule, bool sure_ones)
      : SmallCode({.k = 1, .n = copies}, rule), sure_ones_(sure_ones) {}

  void encode(ConstBits info, Bits coded, Slicer& slicer) const override {
    repeat_bits(info, shape().n, coded, slicer);
  }
  void decode_hard(ConstBits received, Decoded& out, Slicer& slicer) const override {
    take_majorities(received, shape().n, out, slicer);
  }

  std::vector<Convention> conventions() const override {
    return {{"bit order", "a bit's copies in a row"}, {"ties", "flagged, and settled without the last copy"}};
  }

 private:
  std::unique_ptr<BayesDecoder> make_bayes_decoder() const override {
    return std::make_unique<LlrSummer>(shape().n, sure_ones_);
  }

  ExactRates hard_rates(const ErrorChain& errors) const override {
    const std::size_t majority = (shape().n + 1) / 2;
    const double rate = chance_of_errors(errors, 2 * majority - 1, majority);
    return {.ber = rate, .fer = rate};
  }

  ExactRates bayes_rates_on_awgn(const GaussianLaw& law) const override {
    const auto rate_at = [&](double variance) { return std::erfc(std::sqrt(shape().n / (2 * variance))) / 2; };
    // Rounding a sample adds a variance of step^2 / 12. Twice that also covers the sums that tie.
    const double variance = law.sigma * law.sigma, rate = rate_at(variance);
    const double rounded = rate_at(variance + law.step * law.step / 6);
    return {.ber = rate, .fer = rate, .rounding = rate > 0 ? rounded / rate - 1 : 0};
  }

  ExactRates bayes_rates_on_fades(double snr) const override {
    const double rate = faded_error_rate(snr, shape().n);
    const double rounded = faded_error_rate(snr * (1 - kFadingRoundingLoss), shape().n);
    return {.ber = rate, .fer = rate, .rounding = rate > 0 ? rounded / rate - 1 : 0};
  }

  ExactRates bayes_rates_on_erasures(const ErrorChain& erasures) const override {
    const double rate = chance_of_errors(erasures, shape().n, shape().n) / 2;
    return {.ber = rate, .fer = rate};
  }

  ExactRates rates_on_drops(const ChannelModel& channel, Rule rule) const override {
    if (rule == kBayes && !sure_ones_) return {};
    // Only a 1 can be lost: by Bayes' rule, when all its copies are.
    const double drop = channel.drop_chance().value_or(0);
    const double lost =
        rule == kBayes ? std::pow(drop, shape().n) : hard_rates({.good = drop, .bad = drop}).fer.value_or(0);
    return {.ber = lost / 2, .fer = lost / 2};
  }

  bool sure_ones_;
};

}  // namespace

CodeEntry repetition_entry() {
  return {.about = {.name = "repetition",
                    .help = "Sends each bit several times. The baseline for other codes to beat.",
                    .example = "repetition:n=3",
                    .params = {{.key = "n", .help = "copies of each bit", .initial = "3", .min = 1, .max = 1023},
                               decoder_param()}},
          .make = [](Params& given, const CodeContext& context) {
            const bool sure_ones =
                context.source == CodeContext::kChannel && context.channel != nullptr && context.channel->drop_chance();
            return std::make_shared<Repetition>(given.count("n"), chosen_rule(given, context), sure_ones);
          }};
}

}  // namespace noisewire
