#include "common/noise/erasure.h"

#include "common/noise/damage.h"
#include "common/noise/kernels.h"

namespace noisewire {
namespace {

class Bec final : public ErasureChannel {
 public:
  explicit Bec(double erasure) : ErasureChannel({.good = erasure, .bad = erasure}) {}

  std::unique_ptr<NoiseSource> make_noise() const override { return make_tilted_noise(0); }
  std::unique_ptr<TiltedNoise> make_tilted_noise(double tilt) const override {
    return make_independent_noise(Damage::kErase, raw_error_rate(), tilted_loss(raw_error_rate(), tilt));
  }
};

}  // namespace

Llrs ErasureChannel::weigh(Observations seen, std::span<std::int16_t> scratch) const {
  weigh_erasable_bits(seen.bits(), seen.erased(), Llrs::kTypical, scratch.data());
  return {scratch.first(seen.uses), Llrs::kCertain / Llrs::kTypical};
}

std::shared_ptr<const ChannelModel> make_bec(double erasure) { return std::make_shared<Bec>(erasure); }

ChannelEntry bec_entry() {
  return {.about = {.name = "bec",
                    .help = "Erases each bit on its own, and the receiver knows which: the binary erasure channel.",
                    .example = "bec:p=0.3",
                    .params = {damage_param()}},
          .make = [](Params& given, std::optional<double>) { return make_bec(given.real("p")); }};
}

}  // namespace noisewire
