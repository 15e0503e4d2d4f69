#include "common/noise/awgn.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "common/bits/bit_ops.h"
#include "common/math/distributions.h"
#include "common/noise/capacity.h"
#include "common/noise/kernels.h"
#include "common/noise/segments.h"
#include "common/random/bell_bytes.h"

namespace noisewire {
namespace {

/// Steps in the root of the received power. A byte then reaches 6.4 times that root.
constexpr double kStepsPerAmplitude = 20;

/// Draws the samples that zeros would leave with the signal at `level`, and mirrors those where a one was sent.
class AwgnNoise final : public TiltedNoise {
 public:
  AwgnNoise(const GaussianLaw& noise, double level) : AwgnNoise(sample_law(noise, 1), sample_law(noise, level)) {}

  std::uint64_t transmit(const Key& key, std::uint64_t first_use, ConstBits sent, Observations out) override {
    std::uint64_t errors = 0;
    for_each_piece(first_use, sent.size, BellBytes::kSheetBytes, [&](const SegmentPiece& piece) {
      Generator generator(key.child(piece.segment));
      law_.draw(generator, scratch_, sheet_);
      const Bits bits = piece_bits_.take(piece.uses);
      copy_bits(sent, piece.done, piece.uses, bits, 0);
      errors += mirror_samples(&sheet_.values[piece.skipped], bits, &out.samples()[piece.done]);
    });
    return errors;
  }

  void log_weights(ConstBits sent, Observations seen, std::size_t frame_bits, std::span<double> out) override {
    const std::span<std::int8_t> as_if_zeros = mirrored_.take(sent.size);
    mirror_samples(seen.samples().data(), sent, as_if_zeros.data());
    for (std::size_t frame = 0; frame < out.size(); ++frame)
      out[frame] = log_weight(as_if_zeros.subspan(frame * frame_bits, frame_bits));
  }

  void weigh_signs_only() override {
    std::fill(log_ratios_.begin(), log_ratios_.begin() - kLowestByte, std::log(true_error_) - std::log(drawn_error_));
    std::fill(log_ratios_.begin() - kLowestByte, log_ratios_.end(),
              std::log1p(-true_error_) - std::log1p(-drawn_error_));
  }

 private:
  static double error_chance(const ByteLaw& law) {
    return std::accumulate(law.begin(), law.begin() - kLowestByte, 0.0);
  }

  AwgnNoise(const ByteLaw& truth, const ByteLaw& drawn)
      : law_(drawn), true_error_(error_chance(truth)), drawn_error_(error_chance(drawn)) {
    std::ranges::transform(truth, drawn, log_ratios_.begin(), [](double true_chance, double drawn_chance) {
      return drawn_chance > 0 ? std::log(true_chance) - std::log(drawn_chance) : 0;
    });
  }

  double log_weight(std::span<const std::int8_t> frame) const {
    const double* const ratio_of = &log_ratios_[-kLowestByte];
    std::array<double, 4> sums{};  // Several, so that no addition waits for the last.
    std::size_t at = 0;
    for (; at + sums.size() <= frame.size(); at += sums.size())
      for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += ratio_of[frame[at + lane]];
    double total = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    for (; at < frame.size(); ++at) total += ratio_of[frame[at]];
    return total;
  }

  BellBytes::Sheet sheet_;
  BellBytes law_;
  double true_error_, drawn_error_;
  ByteLaw log_ratios_{};
  BellBytes::Scratch scratch_;
  BitBuffer piece_bits_;
  Buffer<std::int8_t> mirrored_;
};

class Awgn final : public ChannelModel {
 public:
  explicit Awgn(const SignalToNoise& ratios) : ratios_(ratios) {
    // Symbols have unit energy, and a real sample has noise of variance N0/2.
    const double variance = std::pow(10, -ratios.esn0 / 10) / 2;
    noise_ = {.sigma = std::sqrt(variance), .step = std::sqrt(1 + variance) / kStepsPerAmplitude};
  }

  Observations::Kind output() const override { return Observations::kSamples; }
  std::unique_ptr<NoiseSource> make_noise() const override { return make_tilted_noise(0); }
  std::unique_ptr<TiltedNoise> make_tilted_noise(double tilt) const override {
    return std::make_unique<AwgnNoise>(noise_, 1 - tilt);
  }

  ConstBits decide(Observations seen, Bits scratch) const override {
    pack_signs(seen.samples(), scratch);
    return {scratch.data, seen.uses};
  }
  Llrs weigh(Observations seen, std::span<std::int16_t> scratch) const override {
    weigh_samples(seen.samples(), scratch.data());
    return {scratch.first(seen.uses), noise_.step / (noise_.sigma * noise_.sigma)};
  }

  double capacity() const override { return bpsk_capacity(noise_.sigma); }
  ErrorChain error_chain() const override {
    const double error = gaussian_tail(1 / noise_.sigma);
    return {.good = error, .bad = error};
  }
  std::optional<GaussianLaw> gaussian_law() const override { return noise_; }
  std::optional<SignalToNoise> signal_to_noise() const override { return ratios_; }

 private:
  SignalToNoise ratios_;
  GaussianLaw noise_;
};

Param decibel_param(std::string key, std::string help) {
  return {.key = std::move(key), .help = std::move(help), .kind = Param::kReal, .min = -100, .max = 100};
}

}  // namespace

std::vector<Param> signal_to_noise_params() {
  return {decibel_param("ebn0", "energy per information bit over noise density, in dB"),
          decibel_param("esn0", "energy per channel bit over noise density, in dB")};
}

SignalToNoise signal_to_noise_from(std::string_view channel, const Params& given, std::optional<double> rate) {
  if (given.has("ebn0") == given.has("esn0"))
    throw BadInput("{0} takes exactly one of ebn0 and esn0, as in {0}:ebn0=4 or {0}:esn0=-3", channel);
  if (!rate) {
    if (given.has("ebn0"))
      throw BadInput("{}: ebn0 needs a code's rate, and no code is named; give esn0 instead", channel);
    return {.esn0 = given.real("esn0")};
  }
  const double rate_db = 10 * std::log10(*rate);
  if (given.has("ebn0")) return {.esn0 = given.real("ebn0") + rate_db, .ebn0 = given.real("ebn0")};
  return {.esn0 = given.real("esn0"), .ebn0 = given.real("esn0") - rate_db};
}

std::int8_t GaussianLaw::sample_near(double value) const {
  return static_cast<std::int8_t>(std::clamp(std::floor(value / step), -128.0, 127.0));
}

ByteLaw sample_law(const GaussianLaw& noise, double level) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  ByteLaw law{};
  double low = -kInfinity;
  for (int at = 0; at < std::ssize(law); ++at) {
    const double high =
        at + 1 == std::ssize(law) ? kInfinity : ((at + 1 + kLowestByte) * noise.step - level) / noise.sigma;
    // A difference of two small tails keeps its precision, where one of two numbers near 1 would not.
    law[at] = low > 0 ? gaussian_tail(low) - gaussian_tail(high) : gaussian_tail(-high) - gaussian_tail(-low);
    low = high;
  }
  return law;
}

ChannelEntry awgn_entry() {
  return {.about = {.name = "awgn",
                    .help = "Sends bits as +1 and -1 and adds Gaussian noise. Give either ebn0 or esn0.",
                    .example = "awgn:ebn0=4",
                    .params = signal_to_noise_params()},
          .make = [](Params& given, std::optional<double> rate) {
            return std::make_shared<Awgn>(signal_to_noise_from("awgn", given, rate));
          }};
}

}  // namespace noisewire
