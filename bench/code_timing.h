#pragma once

#include <benchmark/benchmark.h>

#include "common/codes/catalogue.h"
#include "common/noise/catalogue.h"
#include "common/random/generator.h"

namespace noisewire {

/// One batch, encoded and sent.
struct CodedBatch {
  static constexpr std::size_t kBits = std::size_t{1} << 22;

  CodedBatch(const std::string& code_spec, const std::string& channel_spec)
      : channel(make_channel(channel_spec, std::nullopt)), code(make_code(code_spec, &*channel)) {
    const Shape shape = code->shape();
    const std::size_t frames = divide_up(kBits, shape.block_channel_bits()) * shape.block_frames;
    info = info_space.take(frames * shape.k);
    coded = coded_space.take(frames / shape.block_frames * shape.block_channel_bits());
    flags = flag_space.take(frames);
    Generator(Key(1)).fill(info.bytes());
    code->make_encoder()->encode(info, coded);
    seen = {channel->output(), seen_space.take(Observations::bytes_needed(channel->output(), coded.size)).data(),
            coded.size};
    channel->make_noise()->transmit(Key(2), 0, coded, seen);
  }

  template <typename Work>
  void time(benchmark::State& state, Work work) const {
    while (state.KeepRunning()) work();
    state.counters["per_64_channel_bits"] = {
        coded.size / 64.0, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
    state.counters["info_bits"] = {static_cast<double>(info.size), benchmark::Counter::kIsIterationInvariantRate};
  }

  Made<ChannelModel> channel;
  Made<Code> code;
  BitBuffer info_space, coded_space, flag_space;
  Buffer<std::uint8_t> seen_space;
  Bits info, coded, flags;
  Observations seen;
};

inline void time_encoder(benchmark::State& state, const std::string& code) {
  const CodedBatch batch(code, "bsc:0");
  const auto encoder = batch.code->make_encoder();
  batch.time(state, [&] { encoder->encode(batch.info, batch.coded); });
}

inline void time_decoder(benchmark::State& state, const std::string& code, const std::string& channel) {
  const CodedBatch batch(code, channel);
  const Decoder decoder = batch.code->make_decoder();
  Decoded out = {batch.info, batch.flags};
  if (const auto* hard = std::get_if<std::unique_ptr<HardDecoder>>(&decoder)) {
    const ConstBits received = batch.channel->decide(batch.seen, batch.coded);
    return batch.time(state, [&] { (*hard)->decode(received, out); });
  }
  Buffer<std::int16_t> space;
  const Llrs received = batch.channel->weigh(batch.seen, space.take(batch.seen.uses));
  batch.time(state, [&] { std::get<std::unique_ptr<SoftDecoder>>(decoder)->decode(received, out); });
}

}  // namespace noisewire
