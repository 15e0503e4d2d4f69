#include "common/noise/rayleigh.h"

#include <cmath>
#include <numeric>

#include "common/bits/bit_ops.h"
#include "common/noise/awgn.h"
#include "common/noise/capacity.h"
#include "common/noise/fading.h"
#include "common/noise/kernels.h"
#include "common/noise/segments.h"
#include "common/random/bell_bytes.h"

// Amplitudes here are in deviations of the noise.

namespace noisewire {
namespace {

constexpr double kNoiseStep = 1.0 / 20;

/// The steps follow the received power until they would blur the deep fades, in which all errors happen. Strong
/// signals then saturate, which costs nothing.
struct Steps {
  explicit Steps(double snr)
      : sample(std::min(std::sqrt(1 + 2 * snr) / 20, 1.0 / 8)), fade(std::min(std::sqrt(2 * snr) / 64, 1.0 / 16)) {}

  double sample, fade;
};

/// Draws what zeros would leave, and mirrors the samples where a one was sent. A tilt t multiplies the law by
/// exp(-t LLR / 2), which deepens the fades and also weakens the signal within them.
class RayleighNoise final : public TiltedNoise {
 public:
  RayleighNoise(double snr, double tilt)
      // Rounding the noise to a byte and spreading it again add a twelfth of a squared step each to its variance.
      : law_(sample_law({.sigma = std::sqrt(1 - kNoiseStep * kNoiseStep / 6), .step = kNoiseStep}, 0)),
        steps_(snr),
        tilt_(tilt),
        deepening_(1 + snr * tilt * (2 - tilt)),
        mean_power_(2 * snr / deepening_) {}

  std::uint64_t transmit(const Key& key, std::uint64_t first_use, ConstBits sent, Observations out) override {
    const FadingScales scales{.power = static_cast<float>(mean_power_ / (steps_.fade * steps_.fade)),
                              .signal = static_cast<float>((1 - tilt_) * steps_.fade / steps_.sample),
                              .noise = static_cast<float>(kNoiseStep / steps_.sample)};
    float* const products = tilt_ > 0 ? products_.take(sent.size).data() : nullptr;
    std::uint64_t errors = 0;
    for_each_piece(first_use, sent.size, BellBytes::kSheetBytes, [&](const SegmentPiece& piece) {
      Generator generator(key.child(piece.segment));
      law_.draw(generator, scratch_, sheet_);
      const std::span<std::uint32_t> words = words_.take(BellBytes::kSheetBytes);
      generator.fill_items(words);
      std::int8_t* const samples = &sheet_.values[piece.skipped];
      fade_samples(scales, words.subspan(piece.skipped, piece.uses), samples, &out.fades()[piece.done],
                   products == nullptr ? nullptr : products + piece.done);
      const Bits bits = piece_bits_.take(piece.uses);
      copy_bits(sent, piece.done, piece.uses, bits, 0);
      // In place and then copied, since the fades lie where the slack of the samples would.
      errors += mirror_samples(samples, bits, samples);
      std::copy_n(samples, piece.uses, &out.samples()[piece.done]);
    });
    return errors;
  }

  /// Of the last transmission, before it was rounded.
  void log_weights(ConstBits sent, Observations /*seen*/, std::size_t frame_bits, std::span<double> out) override {
    const std::span<const float> products = products_.take(sent.size);
    const double slope = tilt_ * steps_.fade * steps_.sample, offset = frame_bits * std::log(deepening_);
    for (std::size_t frame = 0; frame < out.size(); ++frame) {
      const auto own = products.subspan(frame * frame_bits, frame_bits);
      out[frame] = slope * std::accumulate(own.begin(), own.end(), 0.0) - offset;
    }
  }

 private:
  BellBytes::Sheet sheet_;
  BellBytes law_;
  Steps steps_;
  double tilt_, deepening_, mean_power_;
  BellBytes::Scratch scratch_;
  Buffer<std::uint32_t> words_;
  Buffer<float> products_;
  BitBuffer piece_bits_;
};

class Rayleigh final : public ChannelModel {
 public:
  explicit Rayleigh(const SignalToNoise& ratios) : ratios_(ratios), snr_(std::pow(10, ratios.esn0 / 10)) {}

  Observations::Kind output() const override { return Observations::kFadedSamples; }
  std::unique_ptr<NoiseSource> make_noise() const override { return make_tilted_noise(0); }
  std::unique_ptr<TiltedNoise> make_tilted_noise(double tilt) const override {
    return std::make_unique<RayleighNoise>(snr_, tilt);
  }

  ConstBits decide(Observations seen, Bits scratch) const override {
    pack_signs(seen.samples(), scratch);
    return {scratch.data, seen.uses};
  }
  Llrs weigh(Observations seen, std::span<std::int16_t> scratch) const override {
    constexpr double kCoarsestUnit = 1.0 / 8;
    // The LLR is twice the fade times the sample. A gain of 2 gives the typical magnitude.
    const Steps steps(snr_);
    const double unit_at_gain_one = 128 * steps.fade * steps.sample;
    const double gain = std::max(2.0, std::ceil(unit_at_gain_one / kCoarsestUnit));
    weigh_faded_samples(seen.samples(), seen.fades().data(), static_cast<int>(gain), scratch.data());
    return {scratch.first(seen.uses), unit_at_gain_one / gain};
  }

  double capacity() const override { return rayleigh_capacity(snr_); }
  ErrorChain error_chain() const override {
    const double error = faded_error_rate(snr_, 1);
    return {.good = error, .bad = error};
  }
  std::optional<double> fading_snr() const override { return snr_; }
  std::optional<SignalToNoise> signal_to_noise() const override { return ratios_; }

 private:
  SignalToNoise ratios_;
  double snr_;
};

}  // namespace

double faded_error_rate(double snr, std::size_t branches) {
  // It is the chance that a coin that errs as one copy does has `branches` errors before as many successes.
  const double error = 1 / (2 * (1 + snr) * (1 + std::sqrt(snr / (1 + snr))));
  double log_term = branches * std::log(error), rate = 0;
  for (std::size_t successes = 0; successes < branches; ++successes) {
    rate += std::exp(log_term);
    log_term += std::log((1 - error) * (branches + successes) / (successes + 1));
  }
  return rate;
}

ChannelEntry rayleigh_entry() {
  return {.about = {.name = "rayleigh",
                    .help = "As awgn, but each bit fades on its own, and the receiver knows by how much.",
                    .example = "rayleigh:ebn0=10",
                    .params = signal_to_noise_params()},
          .make = [](Params& given, std::optional<double> rate) {
            return std::make_shared<Rayleigh>(signal_to_noise_from("rayleigh", given, rate));
          }};
}

}  // namespace noisewire
