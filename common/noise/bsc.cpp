#include "common/noise/bsc.h"

#include <cmath>

#include "common/noise/damage.h"
#include "common/noise/flip_channel.h"

namespace noisewire {
namespace {

class Bsc final : public FlipChannel {
 public:
  explicit Bsc(double flip) : FlipChannel({.good = flip, .bad = flip}) {}

  std::unique_ptr<NoiseSource> make_noise() const override { return make_tilted_noise(0); }
  std::unique_ptr<TiltedNoise> make_tilted_noise(double tilt) const override {
    const double truth = raw_error_rate();
    const double drawn = tilt == 0 ? truth : 1 / (1 + std::exp((1 - tilt) * llr_of_keeping()));
    return make_independent_noise(Damage::kFlip, truth, drawn);
  }
  double capacity() const override { return interleaved_capacity(); }
};

}  // namespace

std::shared_ptr<const ChannelModel> make_bsc(double flip) { return std::make_shared<Bsc>(flip); }

ChannelEntry bsc_entry() {
  return {.about = {.name = "bsc",
                    .help = "Flips each bit on its own: the binary symmetric channel.",
                    .example = "bsc:p=0.01",
                    .params = {damage_param()}},
          .make = [](Params& given, std::optional<double>) { return make_bsc(given.real("p")); }};
}

}  // namespace noisewire
