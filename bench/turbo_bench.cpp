#include <benchmark/benchmark.h>
#include <fmt/ranges.h>

#include "common/codes/catalogue.h"
#include "common/noise/catalogue.h"
#include "common/random/generator.h"

namespace noisewire {
namespace {

/// As many frames as a batch of a run holds.
class Frames {
 public:
  explicit Frames(const std::string& spec)
      : code_(make_code(spec, nullptr)),
        shape_(code_->shape()),
        count_(std::max<std::size_t>(1, (1 << 20) / shape_.n)),
        out_{info_.take(count_ * shape_.k), flags_.take(count_)} {
    Generator(Key(1)).fill(out_.info.bytes());
  }

  void encode(benchmark::State& state) {
    const auto encoder = code_->make_encoder();
    time(state, count_, [&] { encoder->encode(out_.info, coded_.take(count_ * shape_.n)); });
  }

  void decode(benchmark::State& state, const std::string& channel) {
    const Llrs received = send(channel);
    const auto decoder = std::get<std::unique_ptr<SoftDecoder>>(code_->make_decoder());
    time(state, count_, [&] { decoder->decode(received, out_); });
  }

  /// The first frames only, with extrinsic LLRs at every step.
  void step(benchmark::State& state, const std::string& channel) {
    const Llrs received = send(channel);
    const auto decoder = code_->make_stepped_decoder();
    Buffer<std::int16_t> extrinsic;
    time(state, decoder->preferred_blocks(), [&] {
      decoder->start(decoder->preferred_blocks());
      for (bool more = true; more;) more = decoder->step(received, out_, extrinsic.take(received.values.size()));
    });
  }

 private:
  Llrs send(const std::string& spec) {
    const auto channel = make_channel(spec, shape_.rate());
    const Bits coded = coded_.take(count_ * shape_.n);
    code_->make_encoder()->encode(out_.info, coded);
    Buffer<std::uint8_t> bytes;
    const Observations seen = {channel->output(), bytes.take(coded.size).data(), coded.size};
    channel->make_noise()->transmit(Key(2), 0, coded, seen);
    return channel->weigh(seen, llrs_.take(coded.size));
  }

  template <typename Work>
  void time(benchmark::State& state, std::size_t frames, Work work) const {
    while (state.KeepRunning()) work();
    state.counters["per_info_bit"] = {static_cast<double>(frames * shape_.k),
                                      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
  }

  Made<Code> code_;
  Shape shape_;
  std::size_t count_;
  BitBuffer info_, coded_, flags_;
  Buffer<std::int16_t> llrs_;
  Decoded out_;
};

[[maybe_unused]] const bool kRegistered = [] {
  const auto add = [](std::string_view name, auto run, const std::string& settings, auto... channel) {
    const std::string title = fmt::format("turbo/{}/{}", name, fmt::join({settings, std::string(channel)...}, "/"));
    benchmark::RegisterBenchmark(title.c_str(), [=](benchmark::State& state) {
      (Frames("turbo:iterations=6," + settings).*run)(state, channel...);
    });
  };
  for (const int k : {40, 41, 100, 1000, 1024, 1723, 6000, 6144, 6145, 65536, 1 << 20}) {
    for (const char* const rate : {"1/3", "1/2"}) {
      add("encode", &Frames::encode, fmt::format("k={},rate={}", k, rate));
      add("decode", &Frames::decode, fmt::format("k={},rate={},stop=never", k, rate), "awgn:0.7");
    }
  }
  add("decode", &Frames::decode, "k=6144", "awgn:0.7");
  add("decode", &Frames::decode, "k=6144", "bsc:0.14");
  add("decode", &Frames::decode, "k=1024", "awgn:1");
  add("decode", &Frames::decode, "k=6144,stop=never,decoder=log-map", "awgn:0.7");
  add("step", &Frames::step, "k=6144,stop=never", "awgn:0.7");
  return true;
}();

}  // namespace
}  // namespace noisewire
