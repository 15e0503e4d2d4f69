#include "receiver/batch_decoder.h"

#include <algorithm>

#include "common/inference/chain_learner.h"
#include "common/inference/estimates.h"
#include "common/noise/bsc.h"
#include "common/noise/gilbert.h"

namespace noisewire {
namespace {

/// LLRs take 16 times the room of bits, so they are made a slice at a time, to stay in cache.
constexpr std::size_t kSliceUses = 1 << 15;
/// Slices start on a byte, and have enough frames to fill many times the vectors of a decoder that needs several.
constexpr std::size_t kFewBlocks = 8, kManyBlocks = 1024;
/// Learning from bits decodes them many times over, so it takes only the start of a batch.
constexpr std::size_t kStudiedUses = 1 << 16;

}  // namespace

BatchDecoder::BatchDecoder(const Point& point, const Code& code)
    : code_(code),
      shape_(code.shape()),
      learns_(point.spec.learns()),
      model_(point.assumed.object),
      decoder_(code.make_decoder()) {
  if (std::holds_alternative<std::unique_ptr<HardDecoder>>(decoder_) || !(learns_ || hides_bursts(*model_))) return;
  if (auto stepped = code.make_stepped_decoder()) burst_decoder_.emplace(std::move(stepped), shape_);
}

Decoded BatchDecoder::decode(Observations seen) {
  if (learns_) {
    const bool reliable = learn(seen);
    learned_ = reliable ? record_of(*model_, seen.uses) : Learned();
  }
  return decode_under(*model_, seen);
}

bool BatchDecoder::learn(Observations seen) {
  if (seen.kind == Observations::kSamples) {
    model_ = make_channel(fmt::format("awgn:esn0={}", learn_esn0(seen.samples())), std::nullopt).object;
    return true;
  }
  const std::size_t uses = shape_.block_channel_bits();
  const Observations sample = seen.slice(0, std::min<std::size_t>(seen.uses, divide_up(kStudiedUses, uses) * uses));
  if (burst_decoder_) {
    const auto [chain, reliable] = learn_chain(*burst_decoder_, shape_, sample.bits());
    model_ = make_gilbert(chain);
    return reliable;
  }
  const Decoded decoded = decode_under(*make_bsc(kFirstErrorRate), sample);
  const std::optional<double> rate = learn_error_rate(*code_.make_encoder(), shape_, sample.bits(), decoded);
  model_ = make_bsc(rate.value_or(kFirstErrorRate));
  return rate.has_value();
}

Decoded BatchDecoder::decode_under(const ChannelModel& model, Observations seen) {
  const std::size_t frames = seen.uses / shape_.block_channel_bits() * shape_.block_frames;
  Decoded out{info_.take(frames * shape_.k), flags_.take(frames)};
  std::ranges::fill(out.flags.bytes(), 0);
  if (const auto* hard = std::get_if<std::unique_ptr<HardDecoder>>(&decoder_)) {
    (*hard)->decode(model.decide(seen, decisions_.take(seen.uses)), out);
  } else if (burst_decoder_ && hides_bursts(model)) {
    burst_decoder_->decode(model, seen, out);
  } else {
    decode_softly(model, seen, out);
  }
  return out;
}

void BatchDecoder::decode_softly(const ChannelModel& model, Observations seen, Decoded& out) {
  SoftDecoder& decoder = *std::get<std::unique_ptr<SoftDecoder>>(decoder_);
  const std::size_t uses = shape_.block_channel_bits(), blocks = seen.uses / uses;
  const std::size_t multiple = decoder.takes_frames_singly() ? kFewBlocks : kManyBlocks;
  const std::size_t step = divide_up(kSliceUses, uses * multiple) * multiple;
  for (std::size_t first = 0; first < blocks; first += step) {
    const std::size_t count = std::min(step, blocks - first);
    Decoded slice{out.info.slice(first * shape_.block_info_bits(), count * shape_.block_info_bits()),
                  out.flags.slice(first * shape_.block_frames, count * shape_.block_frames)};
    decoder.decode(model.weigh(seen.slice(first * uses, count * uses), llrs_.take(count * uses)), slice);
    out.iterations += slice.iterations;
  }
}

}  // namespace noisewire
