#pragma once

#include "common/noise/channel_model.h"
#include "common/random/biased_bits.h"
#include "common/spec/params.h"

namespace noisewire {

/// What befalls a bit that the noise marks.
enum class Damage {
  kFlip,
  kErase,
  kDrop,  ///< It becomes 0.
};

/// The `as` key, which chooses between flips and erasures.
Param damage_kind_param();
Damage chosen_damage(const Params& given);

/// The noise of a channel that puts out bits. A subclass marks the uses that are struck, a segment at a time.
class MarkedNoise : public virtual NoiseSource {
 public:
  explicit MarkedNoise(Damage damage) : damage_(damage) {}

  std::uint64_t transmit(const Key& key, std::uint64_t first_use, ConstBits sent, Observations out) final;

 protected:
  Damage damage() const { return damage_; }
  static Bits bits_of(BiasedBits::Sheet& sheet) {
    return {reinterpret_cast<std::uint8_t*>(sheet.words.data()), BiasedBits::kSheetBits};
  }

 private:
  virtual void draw_segment(const Key& key, std::uint64_t segment, BiasedBits::Sheet& marks) = 0;

  BiasedBits::Sheet marks_, coins_;
  Damage damage_;
  BitBuffer shifted_;
};

/// Marks each use on its own with chance `drawn`, standing in for a channel that does so with chance `truth`.
std::unique_ptr<TiltedNoise> make_independent_noise(Damage damage, double truth, double drawn);

/// The chance of an erasure or a drop under `tilt`, which scales its logarithm by 1 - tilt.
double tilted_loss(double chance, double tilt);

}  // namespace noisewire
