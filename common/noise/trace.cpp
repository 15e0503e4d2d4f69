#include "common/noise/trace.h"

#include "common/bits/bit_ops.h"
#include "common/noise/capacity.h"
#include "common/noise/damage.h"
#include "common/noise/erasure.h"
#include "common/noise/fitting/fit.h"
#include "common/noise/flip_channel.h"
#include "common/noise/marks.h"
#include "common/noise/segments.h"
#include "common/support/memo.h"

namespace noisewire {
namespace {

/// A file's marks, and what is worked out from them when first needed.
struct Recording {
  explicit Recording(Marks read)
      : marks(std::move(read)),
        fit([this] { return best_fit(marks.bits()); }),
        entropy([this] { return 1 - chain_capacity(*fit); }) {}

  Marks marks;
  Lazy<ErrorChain> fit;
  Lazy<double> entropy;  ///< Bits per mark, under the fit.
};

/// A recording in which each mark covers `span` bits.
struct Replay {
  std::shared_ptr<const Recording> recording;
  std::uint64_t span = 1;

  std::uint64_t length() const { return recording->marks.count * span; }
  ErrorChain chain() const { return spread_over_bits(*recording->fit, span); }
};

class ReplayNoise final : public MarkedNoise {
 public:
  ReplayNoise(Damage damage, Replay replay) : MarkedNoise(damage), replay_(std::move(replay)) {}

 private:
  void draw_segment(const Key& /*key*/, std::uint64_t segment, BiasedBits::Sheet& sheet) override {
    const ConstBits marks = replay_.recording->marks.bits();
    const std::uint64_t first = std::min(segment * BiasedBits::kSheetBits, replay_.length());
    const Bits out = bits_of(sheet).slice(0, std::min<std::uint64_t>(BiasedBits::kSheetBits, replay_.length() - first));
    if (replay_.span == 1) return copy_bits(marks, first, out.size, out, 0);
    BitWriter writer(out);
    for_each_piece(first, out.size, replay_.span, [&](const SegmentPiece& piece) {
      const std::uint64_t field = marks[piece.segment] ? ~std::uint64_t{0} : 0;
      for (std::size_t done = 0; done < piece.uses; done += kMaxFieldBits) {
        const std::size_t count = std::min(kMaxFieldBits, piece.uses - done);
        writer.put(field & low_bits(count), count);
      }
    });
  }

  Replay replay_;
};

template <typename Base, Damage kDamage>
class Trace : public Base {
 public:
  explicit Trace(const Replay& replay) : Base([replay] { return replay.chain(); }), replay_(replay) {}

  std::unique_ptr<NoiseSource> make_noise() const final { return std::make_unique<ReplayNoise>(kDamage, replay_); }
  std::optional<std::uint64_t> length() const final { return replay_.length(); }
  Basis basis() const final { return Basis::kFitted; }

 protected:
  double entropy_per_use() const { return *replay_.recording->entropy / replay_.span; }

 private:
  Replay replay_;
};

class FlipTrace final : public Trace<FlipChannel, Damage::kFlip> {
 public:
  explicit FlipTrace(const Replay& replay) : Trace(replay) {}
  double capacity() const override { return flips().memoryless() ? interleaved_capacity() : 1 - entropy_per_use(); }
};

std::shared_ptr<const ChannelModel> trace_from(Params& given, std::optional<double> /*rate*/) {
  static Memo<std::pair<std::string, std::string>, Recording> recordings;
  const auto file = given.file("file");
  const std::string column = given.has("column") ? given.choice("column") : "";
  const auto read = [&] { return read_marks(file->text, given.choice("file"), column); };
  const Replay replay{recordings.get({file->digest, column}, read), given.count("span")};
  if (chosen_damage(given) == Damage::kFlip) return std::make_shared<FlipTrace>(replay);
  return std::make_shared<Trace<ErasureChannel, Damage::kErase>>(replay);
}

}  // namespace

ChannelEntry trace_entry() {
  return {
      .about = {.name = "trace",
                .help = "Replays recorded errors or losses, once.",
                .example = "trace:file=examples/errors.txt",
                .params = {{.key = "file", .help = "a 1 for each error and a 0 for each success", .kind = Param::kFile},
                           {.key = "column", .help = "the marks' heading, in a CSV log", .kind = Param::kText},
                           damage_kind_param(),
                           {.key = "span",
                            .help = "bits that each mark covers: a packet's length, for a log of packets",
                            .initial = "1",
                            .min = 1,
                            .max = 1e9}}},
      .make = trace_from};
}

}  // namespace noisewire
