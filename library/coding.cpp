#include <noisewire/noisewire.h>

#include <algorithm>

#include "channel/noisy_stream.h"
#include "common/bits/bit_ops.h"
#include "receiver/batch_decoder.h"

namespace noisewire::api {
namespace {

noisewire::Bits packed(std::span<const std::uint8_t> plain, BitBuffer& space) {
  const noisewire::Bits bits = space.take(plain.size());
  pack_bits(plain, bits);
  return bits;
}

Bits unpacked(ConstBits bits) {
  Bits plain(bits.size);
  unpack_bits(bits, plain);
  return plain;
}

std::size_t whole_blocks(std::size_t bits, std::size_t block_bits) {
  if (bits % block_bits != 0) throw BadInput("{} bits are not a whole number of blocks of {}", bits, block_bits);
  return bits / block_bits;
}

}  // namespace

struct Received::State {
  Made<ChannelModel> channel;
  Buffer<std::uint8_t> space;
  Observations seen;
};

Bits Received::bits() const {
  BitBuffer space;
  return unpacked(state_->channel->decide(state_->seen, space.take(state_->seen.uses)));
}

std::vector<float> Received::llrs() const {
  Buffer<std::int16_t> space;
  const Llrs weighed = state_->channel->weigh(state_->seen, space.take(state_->seen.uses));
  std::vector<float> llrs(weighed.values.size());
  weighed.to_nats(llrs);
  return llrs;
}

struct Channel::State {
  State(Made<ChannelModel> made, std::uint64_t seed) : channel(std::move(made)), stream(*channel, Key(seed)) {}

  Made<ChannelModel> channel;
  NoisyStream stream;
  BitBuffer sent;
};

Channel::Channel(const std::string& spec, std::uint64_t seed, std::optional<double> rate)
    : state_(std::make_shared<State>(make_channel(spec, rate), seed)) {}

const std::string& Channel::spec() const { return state_->channel.spec; }
double Channel::capacity() const { return state_->channel->capacity(); }

Received Channel::damage(std::span<const std::uint8_t> bits) {
  const Observations seen = state_->stream.pass(packed(bits, state_->sent));
  Received received;
  received.state_ = std::make_shared<Received::State>(Received::State{state_->channel});
  const auto copy = received.state_->space.take(Observations::bytes_needed(seen.kind, seen.uses));
  std::copy_n(seen.data, copy.size(), copy.begin());
  received.state_->seen = {seen.kind, copy.data(), seen.uses};
  return received;
}

struct Codec::State {
  explicit State(const PointSpec& spec)
      : point(spec), code(point.make_code()), encoder(code->make_encoder()), decoder(point, *code) {}

  Point point;
  Made<Code> code;
  std::unique_ptr<Encoder> encoder;
  BatchDecoder decoder;
  BitBuffer info, coded;
};

Codec::Codec(const std::string& spec, const std::string& channel)
    : state_(std::make_shared<State>(specify_point(spec, channel))) {}

const std::string& Codec::spec() const { return state_->code.spec; }
std::size_t Codec::k() const { return state_->point.spec.shape.block_info_bits(); }
std::size_t Codec::n() const { return state_->point.spec.shape.block_channel_bits(); }
double Codec::rate() const { return state_->point.spec.shape.rate(); }

Bits Codec::encode(std::span<const std::uint8_t> info) {
  const noisewire::Bits coded = state_->coded.take(whole_blocks(info.size(), k()) * n());
  if (coded.size > 0) state_->encoder->encode(packed(info, state_->info), coded);
  return unpacked(coded);
}

Decoding Codec::decode(const Received& received) {
  const Received::State& from = *received.state_;
  if (from.seen.kind != state_->point.channel->output())
    throw BadInput("a decoder for {} cannot read what {} puts out", state_->point.channel.spec, from.channel.spec);
  if (whole_blocks(from.seen.uses, n()) == 0) return {};
  const Decoded decoded = state_->decoder.decode(from.seen);
  return {unpacked(decoded.info), unpacked(decoded.flags)};
}

}  // namespace noisewire::api
