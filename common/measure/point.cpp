#include "common/measure/point.h"

#include <cmath>

#include "common/codes/catalogue.h"
#include "common/measure/tally.h"
#include "common/noise/catalogue.h"
#include "common/random/generator.h"

namespace noisewire {
namespace {

PointSpec checked(PointSpec spec) {
  const Shape& shape = spec.shape;
  if (shape.k == 0 || shape.k > shape.n || shape.block_frames == 0 || shape.n > kMaxBlockBits / shape.block_frames) {
    throw BadInput("no code has k = {}, n = {} and blocks of {} frames; a block has {} channel bits at most", shape.k,
                   shape.n, shape.block_frames, kMaxBlockBits);
  }
  if (shape.block_remainder >= shape.block_frames || shape.block_channel_bits() > kMaxBlockBits)
    throw BadInput("a block of {} frames cannot have {} bits over", shape.block_frames, shape.block_remainder);
  if (spec.packet_bytes > kMaxPacketBytes) throw BadInput("a packet may have {} bytes at most", kMaxPacketBytes);
  if (spec.tilt && (std::isnan(*spec.tilt) || *spec.tilt < 0 || *spec.tilt > 1))
    throw BadInput("a tilt is from 0 to 1");
  if (spec.file && spec.file->picture) {
    spec.file->picture->check();
    if (spec.file->picture->bytes() != spec.file->bytes)
      throw BadInput("{} bytes are not a picture of {}", spec.file->bytes, spec.file->picture->text());
  }
  return spec;
}

/// The code's name and settings, and what is assumed, stay out of the key, so that two decoders of one code meet the
/// same noise.
Key key_of(const PointSpec& spec, const std::string& channel) {
  return Key(spec.seed)
      .child(without_paths(channel))
      .child(spec.shape.k)
      .child(spec.shape.n)
      .child(spec.shape.block_frames);
}

std::string_view name_of(Observations::Kind kind) {
  constexpr std::array kNames = {"bits", "bits and erasures", "samples", "samples and fades"};
  return kNames.at(kind);
}

/// A learner knows nothing when its code is made, so the code gets a soft decoder and an all-purpose construction.
Made<ChannelModel> stand_in_for_learning(const Made<ChannelModel>& truth, const Shape& shape) {
  const Observations::Kind kind = truth->output();
  if (kind != Observations::kBits && kind != Observations::kSamples) {
    throw BadInput("--assume learn needs a channel that puts out bits or samples, and {} puts out {}; assume a model",
                   truth.spec, name_of(kind));
  }
  if (kind == Observations::kBits && shape.rate() == 1)
    throw BadInput("--assume learn needs a code with check bits: without them, errors on {} cannot be seen",
                   truth.spec);
  return {std::string(kLearn), make_channel("awgn:ebn0=2", shape.rate()).object};
}

Made<ChannelModel> make_assumed(std::string_view assume, const Made<ChannelModel>& truth, const Shape& shape,
                                const Attachments& attachments) {
  if (assume.empty()) return truth;
  if (normal_name(assume) == kLearn) return stand_in_for_learning(truth, shape);
  Made<ChannelModel> assumed;
  try {
    assumed = make_channel(assume, shape.rate(), attachments);
  } catch (const BadInput& error) {
    throw BadInput("--assume takes a channel or learn: {}", error.what());
  }
  if (assumed->output() != truth->output()) {
    throw BadInput("--assume {} expects {}, but {} puts out {}; assume a channel of the same kind", assumed.spec,
                   name_of(assumed->output()), truth.spec, name_of(truth->output()));
  }
  return assumed;
}

}  // namespace

PointSpec specify_point(std::string_view code, std::string_view channel, std::string_view assume) {
  const Attachments disk = Attachments::from_disk();
  const Shape shape = make_code(code, nullptr, disk)->shape();
  const Made<ChannelModel> model = make_channel(channel, shape.rate(), disk);
  if (const auto length = model->length(); length && *length < shape.block_channel_bits()) {
    throw BadInput(
        "the trace covers {} bits, and one block of {} needs {}; use a shorter code, or span= if each mark is a packet",
        *length, code, shape.block_channel_bits());
  }
  const Made<ChannelModel> assumed = make_assumed(assume, model, shape, disk);
  PointSpec spec{.code = make_code(code, &*assumed, disk).spec,
                 .channel = model.spec,
                 .assume = assumed.spec == model.spec ? "" : assumed.spec,
                 .shape = shape};
  for (const auto& [path, attachment] : disk.held()) spec.attachments.add(path, attachment);
  return spec;
}

Point::Point(PointSpec given)
    : spec(checked(std::move(given))),
      channel(make_channel(spec.channel, spec.shape.rate(), spec.attachments)),
      assumed(make_assumed(spec.assume, channel, spec.shape, spec.attachments)),
      plan(spec.shape, channel->output()),
      data_key(key_of(spec, channel.spec).child("data")),
      noise_key(key_of(spec, channel.spec).child("noise")) {}

Made<Code> Point::make_code() const {
  Made<Code> code = noisewire::make_code(spec.code, &*assumed, spec.attachments);
  if (code->shape() != spec.shape) throw BadInput("{} does not have the k, n and block that were given", code.spec);
  return code;
}

bool Point::is_detailed(std::uint64_t batch) const {
  // Tilted noise would show a channel that nobody asked about.
  return spec.detail && !spec.tilt && plan.first_block(batch) * spec.shape.block_channel_bits() < Detail::kChannelUses;
}

void Point::check_room_for(std::uint64_t batch, std::uint64_t blocks) const {
  const std::optional<std::uint64_t> length = channel->length();
  if (!length || (plan.first_block(batch) + blocks) * spec.shape.block_channel_bits() <= *length) return;
  throw BadInput(
      "the trace ends after {} bits, and the coded file is longer; use a longer trace, or the model that noisewire fit "
      "finds for it",
      *length);
}

void Point::draw_data(std::uint64_t batch, Bits info) const { Generator(data_key.child(batch)).fill(info.bytes()); }

}  // namespace noisewire
