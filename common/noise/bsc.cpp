#include "common/noise/bsc.h"

#include <cmath>

#include "common/bits/bit_ops.h"
#include "common/noise/flip_channel.h"

namespace noisewire {
namespace {

/// Flips bits with chance `drawn`, standing in for a channel that does so with chance `truth`.
class BscNoise final : public TiltedNoise, Flipper {
 public:
  BscNoise(double truth, double drawn)
      : law_(drawn),
        flipped_weight_(std::log(truth) - std::log(drawn)),
        kept_weight_(std::log1p(-truth) - std::log1p(-drawn)) {}

  std::uint64_t transmit(const Key& key, std::uint64_t first_use, ConstBits sent, Observations out) override {
    return flip(key, first_use, sent, out.bits());
  }

  void log_weights(ConstBits sent, Observations seen, std::size_t frame_bits, std::span<double> out) override {
    const Bits errors = errors_.take(sent.size);
    const std::span<std::uint32_t> counts = counts_.take(out.size());
    xor_bits(sent, seen.bits(), errors);
    count_ones_in_runs(errors, frame_bits, counts);
    // What never happens has no finite weight, and must add nothing.
    const auto times = [](std::size_t count, double weight) { return count == 0 ? 0 : count * weight; };
    std::ranges::transform(counts, out.begin(), [&](std::uint32_t flipped) {
      return times(flipped, flipped_weight_) + times(frame_bits - flipped, kept_weight_);
    });
  }

 private:
  void draw_segment(const Key& key, std::uint64_t segment, BiasedBits::Sheet& flips) override {
    Generator generator(key.child(segment));
    law_.draw(generator, darts_, flips);
  }

  BiasedBits law_;
  double flipped_weight_, kept_weight_;
  Buffer<std::uint16_t> darts_;
  BitBuffer errors_;
  Buffer<std::uint32_t> counts_;
};

class Bsc final : public FlipChannel {
 public:
  explicit Bsc(double flip) : FlipChannel({.good = flip, .bad = flip}) {}

  std::unique_ptr<NoiseSource> make_noise() const override { return make_tilted_noise(0); }
  std::unique_ptr<TiltedNoise> make_tilted_noise(double tilt) const override {
    const double truth = raw_error_rate();
    return std::make_unique<BscNoise>(truth, tilt == 0 ? truth : 1 / (1 + std::exp((1 - tilt) * llr_of_keeping())));
  }
  double capacity() const override { return interleaved_capacity(); }
};

}  // namespace

std::shared_ptr<const ChannelModel> make_bsc(double flip) { return std::make_shared<Bsc>(flip); }

ChannelEntry bsc_entry() {
  return {.about = {.name = "bsc",
                    .help = "Flips each bit on its own: the binary symmetric channel.",
                    .example = "bsc:p=0.01",
                    .params = {chance_param("p", "chance that a bit is flipped")}},
          .make = [](Params& given, std::optional<double>) { return make_bsc(given.real("p")); }};
}

}  // namespace noisewire
