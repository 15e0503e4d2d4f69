#include "tests/common/codes/plain_coding.h"

#include <algorithm>

namespace noisewire {
namespace {

template <typename Decode>
Answers collect(const Code& code, const PlainLlrs& llrs, double unit, Decode decode) {
  const std::size_t frames = llrs.size() / code.shape().block_channel_bits() * code.shape().block_frames;
  BitBuffer info, flags;
  Decoded out = {pack(PlainBits(frames * code.shape().k, 1), info), flags.take(frames)};
  PlainLlrs with_slack = llrs;
  with_slack.resize(llrs.size() + kSlackBytes / 2, -1);
  decode(Llrs{std::span(with_slack).first(llrs.size()), unit}, out);
  return {unpack(out.info), unpack(out.flags)};
}

}  // namespace

PlainBits encode_plain(const Code& code, const PlainBits& info) {
  BitBuffer in, out;
  const Bits coded =
      pack(PlainBits(info.size() / code.shape().block_info_bits() * code.shape().block_channel_bits(), 1), out);
  code.make_encoder()->encode(pack(info, in), coded);
  return unpack(coded);
}

Answers decode_plain(const Code& code, const PlainLlrs& llrs, double unit) {
  return collect(code, llrs, unit, [&](Llrs received, Decoded& out) {
    const Decoder decoder = code.make_decoder();
    if (const auto* soft = std::get_if<std::unique_ptr<SoftDecoder>>(&decoder)) return (*soft)->decode(received, out);
    PlainBits signs(llrs.size());
    std::ranges::transform(llrs, signs.begin(), [](int llr) { return llr < 0; });
    BitBuffer buffer;
    std::get<std::unique_ptr<HardDecoder>>(decoder)->decode(pack(signs, buffer), out);
  });
}

Answers step_plain(const Code& code, const PlainLlrs& llrs, double unit) {
  Buffer<std::int16_t> buffer;
  const std::span<std::int16_t> extrinsic = buffer.take(llrs.size());
  Answers answers = collect(code, llrs, unit, [&](Llrs received, Decoded& out) {
    const auto decoder = code.make_stepped_decoder();
    decoder->start(llrs.size() / code.shape().block_channel_bits());
    for (bool more = true; more;) more = decoder->step(received, out, extrinsic);
  });
  answers.extrinsic.assign(extrinsic.begin(), extrinsic.end());
  return answers;
}

Heard send_plain(const ChannelModel& channel, const PlainBits& coded, std::uint64_t seed) {
  BitBuffer sent;
  Buffer<std::uint8_t> bytes;
  Buffer<std::int16_t> values;
  const std::size_t size = Observations::bytes_needed(channel.output(), coded.size());
  const Observations seen = {channel.output(), bytes.take(size).data(), coded.size()};
  channel.make_noise()->transmit(Key(seed), 0, pack(coded, sent), seen);
  const Llrs llrs = channel.weigh(seen, values.take(coded.size()));
  return {{llrs.values.begin(), llrs.values.end()}, llrs.unit};
}

PlainLlrs llrs_of(const PlainBits& bits) {
  PlainLlrs llrs(bits.size());
  std::ranges::transform(bits, llrs.begin(), [](int bit) { return (1 - 2 * bit) * Llrs::kTypical; });
  return llrs;
}

PlainBits every_word(std::size_t length) {
  PlainBits words(length << length);
  for (std::size_t at = 0; at < words.size(); ++at) words[at] = ((at / length) >> (at % length)) & 1;
  return words;
}

double share_of_ones(const PlainBits& bits) { return static_cast<double>(std::ranges::count(bits, 1)) / bits.size(); }

PlainBits added(PlainBits a, const PlainBits& b) {
  std::ranges::transform(a, b, a.begin(), std::bit_xor());
  return a;
}

double chance_of(const ErrorChain& chain, const PlainBits& hits, std::size_t symbol_bits, std::size_t spacing) {
  double bad = chain.bad_share(), good = 1 - bad;
  for (std::size_t at = 0; at < hits.size(); ++at) {
    good *= hits[at] != 0 ? chain.good : 1 - chain.good;
    bad *= hits[at] != 0 ? chain.bad : 1 - chain.bad;
    for (std::size_t use = 0; use <= ((at + 1) % symbol_bits == 0 ? (spacing - 1) * symbol_bits : 0); ++use) {
      const double to_bad = good * chain.to_bad - bad * chain.to_good;
      good -= to_bad;
      bad += to_bad;
    }
  }
  return good + bad;
}

}  // namespace noisewire
