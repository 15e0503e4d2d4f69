#include "common/noise/z_channel.h"

#include <cmath>
#include <numbers>

#include "common/noise/capacity.h"
#include "common/noise/damage.h"
#include "common/noise/kernels.h"

namespace noisewire {
namespace {

class ZChannel final : public ChannelModel {
 public:
  explicit ZChannel(double drop) : drop_(drop) {}

  Observations::Kind output() const override { return Observations::kBits; }
  std::unique_ptr<NoiseSource> make_noise() const override { return make_tilted_noise(0); }
  std::unique_ptr<TiltedNoise> make_tilted_noise(double tilt) const override {
    return make_independent_noise(Damage::kDrop, drop_, tilted_loss(drop_, tilt));
  }

  ConstBits decide(Observations seen, Bits /*scratch*/) const override { return seen.bits(); }
  Llrs weigh(Observations seen, std::span<std::int16_t> scratch) const override {
    // A 1 is certain. Where a 0 says little it gets a small value, so that the largest still means an LLR of this.
    constexpr double kNearlyCertain = 12;
    const double llr = std::min(std::log(1 / drop_), Llrs::kCertain);
    const double for_zero = std::clamp<double>(std::floor(Llrs::kMax * llr / kNearlyCertain), 1, Llrs::kTypical);
    weigh_bits(seen.bits(), llr == 0 ? 0 : static_cast<int>(for_zero), -Llrs::kMax, scratch.data());
    return {scratch.first(seen.uses), llr / for_zero};
  }

  double capacity() const override {
    if (drop_ == 1) return 0;
    return std::log1p((1 - drop_) * std::pow(drop_, drop_ / (1 - drop_))) / std::numbers::ln2;
  }
  double uniform_capacity() const override {
    return std::min(binary_entropy((1 - drop_) / 2) - binary_entropy(drop_) / 2, capacity());
  }
  ErrorChain error_chain() const override { return {.good = drop_ / 2, .bad = drop_ / 2}; }
  std::optional<double> drop_chance() const override { return drop_; }

 private:
  double drop_;
};

}  // namespace

ChannelEntry z_entry() {
  return {.about = {.name = "z",
                    .help = "Turns some ones into zeros, and never harms a zero: the Z channel.",
                    .example = "z:p=0.15",
                    .params = {damage_param()}},
          .make = [](Params& given, std::optional<double>) { return std::make_shared<ZChannel>(given.real("p")); }};
}

}  // namespace noisewire
