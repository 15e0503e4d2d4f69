#include "common/noise/resonance.h"

#include <cmath>
#include <tuple>

#include "common/bits/bit_ops.h"
#include "common/noise/awgn.h"
#include "common/noise/double_well.h"
#include "common/noise/flip_channel.h"
#include "common/noise/segments.h"
#include "common/random/bell_bytes.h"
#include "common/support/memo.h"

namespace noisewire {
namespace {

struct Dynamics {
  double noise = 0, amplitude = 0, hold = 0, step = 0;

  auto key() const { return std::tuple(noise, amplitude, hold, step); }
};

/// A stream is cut into stretches, each with its own particle, so that vectors can move many at once.
class ResonanceNoise final : public NoiseSource {
 public:
  static constexpr std::size_t kStretchBits = 128, kSegmentBits = kStretchBits * DoubleWells::kCount;

  explicit ResonanceNoise(const Dynamics& dynamics)
      // Rounding a kick to a byte adds a twelfth of a squared step to its variance.
      : law_(sample_law({.sigma = std::sqrt(kStepsPerDeviation * kStepsPerDeviation - 1.0 / 12), .step = 1}, 0)),
        steps_(static_cast<std::size_t>(std::ceil(dynamics.hold / dynamics.step))),
        settling_bits_(static_cast<std::size_t>(std::ceil(kSettlingTime / dynamics.hold))),
        step_(static_cast<float>(dynamics.hold / steps_)),
        kick_unit_(static_cast<float>(std::sqrt(2 * dynamics.noise * step_) / kStepsPerDeviation)),
        amplitude_(static_cast<float>(dynamics.amplitude)) {}

  std::uint64_t transmit(const Key& key, std::uint64_t first_use, ConstBits sent, Observations out) override {
    const Bits segment = segment_.take(kSegmentBits), read = read_.take(sent.size);
    for_each_piece(first_use, sent.size, kSegmentBits, [&](const SegmentPiece& piece) {
      Generator generator(key.child(piece.segment));
      generator.fill(segment.bytes());  // Stands in for the bits of other calls.
      copy_bits(sent, piece.done, piece.uses, segment, piece.skipped);
      carry(generator, segment);
      copy_bits(segment, piece.skipped, piece.uses, read, piece.done);
    });
    const std::uint64_t errors = xor_bits(sent, read, read);
    xor_bits(sent, read, out.bits());
    return errors;
  }

 private:
  static constexpr double kStepsPerDeviation = 20;
  /// Long enough for a particle to forget where in its well it started.
  static constexpr double kSettlingTime = 10;
  static constexpr std::size_t kStepsPerSheet = BellBytes::kSheetBytes / DoubleWells::kCount;

  /// Replaces each bit by what is read at the end of its hold.
  void carry(Generator& generator, Bits bits) {
    steps_drawn_ = 0;
    // Random bits first bring each particle to its stationary state.
    for (std::size_t bit = 0; bit < settling_bits_; ++bit) {
      const Bits coins = coins_.take(2 * DoubleWells::kCount);
      generator.fill(coins.bytes());
      for (std::size_t well = 0; well < DoubleWells::kCount; ++well) {
        if (bit == 0) wells_.places[well] = coins[2 * well] ? -1 : 1;
        wells_.forces[well] = force_of(coins[2 * well + 1]);
      }
      hold(generator);
    }
    for (std::size_t bit = 0; bit < kStretchBits; ++bit) {
      for (std::size_t well = 0; well < DoubleWells::kCount; ++well)
        wells_.forces[well] = force_of(bits[well * kStretchBits + bit]);
      hold(generator);
      for (std::size_t well = 0, at = bit; well < DoubleWells::kCount; ++well, at += kStretchBits)
        if (bits[at] != (wells_.places[well] < 0)) bits.flip(at);
    }
  }

  float force_of(bool bit) const { return bit ? -amplitude_ : amplitude_; }

  void hold(Generator& generator) {
    for_each_piece(steps_drawn_, steps_, kStepsPerSheet, [&](const SegmentPiece& piece) {
      if (piece.skipped == 0) law_.draw(generator, scratch_, kicks_);
      wells_.advance(&kicks_.values[piece.skipped * DoubleWells::kCount], piece.uses, step_, kick_unit_);
    });
    steps_drawn_ += steps_;
  }

  BellBytes::Sheet kicks_;
  DoubleWells wells_;
  BellBytes law_;
  std::size_t steps_, settling_bits_, steps_drawn_ = 0;
  float step_, kick_unit_, amplitude_;
  BellBytes::Scratch scratch_;
  BitBuffer segment_, read_, coins_;
};

/// From a fixed sample, so that every process and every run has the same figure.
ErrorChain measured_flips(const Dynamics& dynamics) {
  constexpr std::size_t kSampleBits = 1 << 16;
  static Memo<decltype(dynamics.key()), double> rates;
  const double rate = *rates.get(dynamics.key(), [&] {
    BitBuffer buffer;
    const Bits bits = buffer.take(kSampleBits);
    const Key key = Key(0).child("sample");
    Generator(key.child("data")).fill(bits.bytes());
    const auto errors = ResonanceNoise(dynamics).transmit(key, 0, bits, {Observations::kBits, bits.data, bits.size});
    // Half an error more keeps a sample without any from claiming certainty.
    return std::min(0.5, (errors + 0.5) / (bits.size + 1));
  });
  return {.good = rate, .bad = rate};
}

class Resonance final : public FlipChannel {
 public:
  explicit Resonance(const Dynamics& dynamics)
      : FlipChannel([dynamics] { return measured_flips(dynamics); }), dynamics_(dynamics) {}

  std::unique_ptr<NoiseSource> make_noise() const override { return std::make_unique<ResonanceNoise>(dynamics_); }
  double capacity() const override { return interleaved_capacity(); }
  Basis basis() const override { return Basis::kMeasured; }

 private:
  Dynamics dynamics_;
};

Param real_param(std::string key, std::string help, std::string initial, double min, double max) {
  return {std::move(key), std::move(help), Param::kReal, std::move(initial), min, max};
}

}  // namespace

// Within these ranges no kick can throw a particle so far that the next step overshoots further still.
ChannelEntry resonance_entry() {
  return {.about = {.name = "resonance",
                    .help = "Bits too weak to cross a double well get through with the help of noise.",
                    .example = "resonance:noise=0.07",
                    .params = {real_param("noise", "strength of the random force", "", 0, 2),
                               real_param("amplitude", "force of a bit; above 0.385 it needs no help", "0.3", 0, 1),
                               real_param("hold", "time for which each bit is held", "50", 1, 500),
                               real_param("step", "longest step of the integration", "0.05", 0.002, 0.05)}},
          .make = [](Params& given, std::optional<double>) {
            return std::make_shared<Resonance>(
                Dynamics{given.real("noise"), given.real("amplitude"), given.real("hold"), given.real("step")});
          }};
}

}  // namespace noisewire
