#include "common/noise/gilbert.h"

#include "common/noise/bsc.h"
#include "common/noise/capacity.h"
#include "common/noise/damage.h"
#include "common/noise/erasure.h"
#include "common/noise/flip_channel.h"
#include "common/noise/state_chain.h"
#include "common/spec/numbers.h"
#include "common/support/lazy.h"

namespace noisewire {
namespace {

class GilbertNoise final : public MarkedNoise {
 public:
  GilbertNoise(Damage damage, const ErrorChain& chain)
      : MarkedNoise(damage), states_(chain), good_(chain.good), bad_(chain.bad) {}

 private:
  void draw_segment(const Key& key, std::uint64_t segment, BiasedBits::Sheet& marks) override {
    Generator generator = states_.draw(key, segment);
    good_.draw(generator, darts_, marks);
    bad_.draw(generator, darts_, marks_if_bad_);
    states_.replace_where_bad(marks_if_bad_, marks);
  }

  StateChain states_;
  BiasedBits good_, bad_;
  BiasedBits::Sheet marks_if_bad_;
  Buffer<std::uint16_t> darts_;
};

class Gilbert final : public FlipChannel {
 public:
  explicit Gilbert(const ErrorChain& chain)
      : FlipChannel(chain), capacity_([chain] { return chain_capacity(chain); }) {}

  std::unique_ptr<NoiseSource> make_noise() const override {
    return std::make_unique<GilbertNoise>(Damage::kFlip, flips());
  }
  double capacity() const override { return *capacity_; }

 private:
  Lazy<double> capacity_;
};

class ErasingGilbert final : public ErasureChannel {
 public:
  using ErasureChannel::ErasureChannel;
  std::unique_ptr<NoiseSource> make_noise() const override {
    return std::make_unique<GilbertNoise>(Damage::kErase, erasures());
  }
};

bool has_memory(const ErrorChain& chain) {
  return !chain.memoryless() && chain.to_bad > 0 && chain.to_good > 0 && chain.to_bad + chain.to_good != 1;
}

std::shared_ptr<const ChannelModel> gilbert_from(Params& given, std::optional<double> /*rate*/) {
  const ErrorChain chain{given.real("p"), given.real("r"), given.real("good"), given.real("bad")};
  if (chain.to_bad == 0 && chain.to_good == 0)
    throw BadInput("gilbert: p and r cannot both be 0, as nothing would decide the state; raise either, or use bsc");
  if (chosen_damage(given) == Damage::kErase)
    return has_memory(chain) ? std::make_shared<ErasingGilbert>(chain) : make_bec(chain.error_rate());
  given.drop("as");
  return make_gilbert(chain);
}

std::shared_ptr<const ChannelModel> burst_from(Params& given, std::optional<double> /*rate*/) {
  const double ber = given.real("ber"), length = given.real("length");
  // The gaps between bursts are at least one bit long.
  const double most = length / (length + 1) / 2;
  if (tidy_decimal(ber) > tidy_decimal(most)) {
    throw BadInput("burst: ber cannot be {} with length={}, which leaves no gaps between bursts; ber is at most {}",
                   ber, length, tidy_decimal(most));
  }
  const double to_bad = std::min(1.0, 2 * ber / (1 - 2 * ber) / length);
  return make_gilbert({.to_bad = to_bad, .to_good = 1 / length, .good = 0, .bad = 0.5});
}

}  // namespace

std::shared_ptr<const ChannelModel> make_gilbert(const ErrorChain& flips) {
  return has_memory(flips) ? std::make_shared<Gilbert>(flips) : make_bsc(flips.error_rate());
}

ChannelEntry gilbert_entry() {
  return {
      .about = {.name = "gilbert",
                .help = "Moves between a good and a bad state, so errors come in bursts: the Gilbert-Elliott channel.",
                .example = "gilbert:p=0.01,r=0.1,good=0.001,bad=0.3",
                .params = {chance_param("p", "chance of going from good to bad at each bit"),
                           chance_param("r", "chance of going from bad to good at each bit"),
                           chance_param("good", "chance of a flip or erasure in the good state"),
                           chance_param("bad", "chance of a flip or erasure in the bad state"), damage_kind_param()}},
      .make = gilbert_from};
}

ChannelEntry burst_entry() {
  return {.about = {.name = "burst",
                    .help = "Bursts of random bits between clean stretches, given by mean error rate and length.",
                    .example = "burst:ber=0.01,length=20",
                    .params = {{.key = "ber", .help = "mean share of bits flipped", .kind = Param::kReal, .max = 0.5},
                               {.key = "length",
                                .help = "mean length of a burst, in bits",
                                .kind = Param::kReal,
                                .min = 1,
                                .max = 1e12}}},
          .make = burst_from};
}

}  // namespace noisewire
