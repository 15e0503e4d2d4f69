#include "sender/pilot.h"

#include <algorithm>

#include "common/foreign/commanded_code.h"
#include "common/support/interrupt.h"

namespace noisewire {
namespace {

constexpr int kHalvings = 8;
/// The best tilt puts the typical frame at the edge of what the decoder can correct.
constexpr double kAimedFer = 0.3;
constexpr std::uint64_t kPilotBlocks = 1 << 17, kMostPilotUses = 1 << 22;

}  // namespace

bool decodes_signs_only(const PointSpec& spec) {
  const Made<Code> code = Point(spec).make_code();
  return !is_external(spec.code) && std::holds_alternative<std::unique_ptr<HardDecoder>>(code->make_decoder());
}

Measurement best_pilot(PointRunner& runner, PointJob job) {
  const PointSpec spec = job.spec;
  const std::uint64_t blocks =
      std::clamp<std::uint64_t>(kMostPilotUses / spec.shape.block_channel_bits(), 1, kPilotBlocks);
  job.rule = {.bits = blocks * spec.shape.block_info_bits()};
  job.spec.seed = Key(spec.seed).child("pilot").block(0)[0];

  std::optional<Measurement> best;
  const auto fer_at = [&](double tilt) {
    job.spec.tilt = tilt;
    const Measurement tried = runner.run(job);
    throw_if_interrupted();
    if (!best || tried.tally.weighted.effective_errors() > best->tally.weighted.effective_errors()) best = tried;
    return tried.tally.frames.rate();
  };

  double mild = 0, harsh = 1;
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double middle = (mild + harsh) / 2;
    (fer_at(middle) < kAimedFer ? mild : harsh) = middle;
  }
  // Long frames do better with less, since every bit's weight varies, not only those that matter.
  for (const double share : {0.95, 0.9, 0.8, 0.6, 0.4, 0.2, 0.0}) fer_at(share * mild);
  best->spec.seed = spec.seed;
  best->stopped_by = StoppedBy::kPilot;
  return *best;
}

}  // namespace noisewire
