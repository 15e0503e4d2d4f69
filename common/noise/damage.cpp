#include "common/noise/damage.h"

#include <cmath>

#include "common/bits/bit_ops.h"
#include "common/noise/kernels.h"
#include "common/noise/segments.h"

namespace noisewire {
namespace {

class IndependentNoise final : public TiltedNoise, public MarkedNoise {
 public:
  IndependentNoise(Damage damage, double truth, double drawn)
      : MarkedNoise(damage),
        law_(drawn),
        struck_weight_(std::log(truth) - std::log(drawn)),
        spared_weight_(std::log1p(-truth) - std::log1p(-drawn)) {}

  void log_weights(ConstBits sent, Observations seen, std::size_t frame_bits, std::span<double> out) override {
    const Bits errors = damage() == Damage::kErase ? seen.erased() : errors_.take(sent.size);
    if (damage() != Damage::kErase) xor_bits(sent, seen.bits(), errors);
    const std::span<std::uint32_t> struck = struck_.take(out.size()), exposed = exposed_.take(out.size());
    count_ones_in_runs(errors, frame_bits, struck);
    if (damage() == Damage::kDrop) {
      count_ones_in_runs(sent, frame_bits, exposed);
    } else {
      std::ranges::fill(exposed, frame_bits);
    }
    // What never happens has no finite weight, and must add nothing.
    const auto times = [](std::size_t count, double weight) { return count == 0 ? 0 : count * weight; };
    std::ranges::transform(struck, exposed, out.begin(), [&](std::uint32_t hits, std::uint32_t trials) {
      return times(hits, struck_weight_) + times(trials - hits, spared_weight_);
    });
  }

 private:
  void draw_segment(const Key& key, std::uint64_t segment, BiasedBits::Sheet& marks) override {
    Generator generator(key.child(segment));
    law_.draw(generator, darts_, marks);
  }

  BiasedBits law_;
  double struck_weight_, spared_weight_;
  Buffer<std::uint16_t> darts_;
  BitBuffer errors_;
  Buffer<std::uint32_t> struck_, exposed_;
};

}  // namespace

Param damage_kind_param() {
  return {.key = "as",
          .help = "what befalls a bit that is struck",
          .kind = Param::kChoice,
          .initial = "flips",
          .choices = {"flips", "erasures"}};
}

Damage chosen_damage(const Params& given) { return given.choice("as") == "flips" ? Damage::kFlip : Damage::kErase; }

std::uint64_t MarkedNoise::transmit(const Key& key, std::uint64_t first_use, ConstBits sent, Observations out) {
  const auto flip = [this](ConstBits from, Bits flips, Bits to) {
    if (damage_ == Damage::kDrop) keep_where(from, flips);
    return apply_flips(from, flips, to);
  };
  const bool on_bytes = first_use % 8 == 0;
  const Bits marks = bits_of(marks_), shifted = shifted_.take(on_bytes ? 0 : sent.size);
  std::uint64_t flipped = 0;
  for_each_piece(first_use, sent.size, BiasedBits::kSheetBits, [&](const SegmentPiece& piece) {
    draw_segment(key, piece.segment, marks_);
    if (damage_ == Damage::kErase) {
      copy_bits(marks, piece.skipped, piece.uses, out.erased(), piece.done);
      Generator(key.child(piece.segment).child("coins")).fill(bits_of(coins_).bytes());
      keep_where(coins_.bits(), marks);
    }
    if (on_bytes) {
      flipped += flip(sent.slice(piece.done, piece.uses), marks.slice(piece.skipped, piece.uses),
                      out.bits().slice(piece.done, piece.uses));
    } else {
      copy_bits(marks, piece.skipped, piece.uses, shifted, piece.done);
    }
  });
  if (!on_bytes) flipped = flip(sent, shifted, out.bits());
  return damage_ == Damage::kErase ? count_ones(out.erased()) : flipped;
}

std::unique_ptr<TiltedNoise> make_independent_noise(Damage damage, double truth, double drawn) {
  return std::make_unique<IndependentNoise>(damage, truth, drawn);
}

double tilted_loss(double chance, double tilt) {
  return tilt == 0 ? chance : std::exp((1 - tilt) * std::max(std::log(chance), -Llrs::kCertain));
}

}  // namespace noisewire
