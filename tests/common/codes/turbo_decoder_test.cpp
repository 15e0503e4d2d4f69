#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/codes/turbo/permutation.h"
#include "common/noise/catalogue.h"
#include "tests/common/codes/plain_coding.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

/// Random frames, as a receiver sees them.
struct Trial {
  Trial(const std::string& settings, const std::string& channel_spec, std::size_t frame_count)
      : code(make_code("turbo:" + settings, nullptr)),
        shape(code->shape()),
        frames(frame_count),
        info(random_bits(frames * shape.k, 1)),
        coded(encode_plain(*code, info)) {
    const auto channel = make_channel(channel_spec, shape.rate());
    BitBuffer sent;
    Buffer<std::uint8_t> bytes;
    Buffer<std::int16_t> values;
    const Observations seen = {channel->output(), bytes.take(coded.size()).data(), coded.size()};
    channel->make_noise()->transmit(Key(2), 0, pack(coded, sent), seen);
    const Llrs weighed = channel->weigh(seen, values.take(coded.size()));
    llrs.assign(weighed.values.begin(), weighed.values.end());
    unit = weighed.unit;
  }

  Answers decode() const { return decode_plain(*code, llrs, unit); }
  Answers step() const { return step_plain(*code, llrs, unit); }
  bool is_wrong(const PlainBits& guess, std::size_t frame) const {
    return part(guess, frame, shape.k) != part(info, frame, shape.k);
  }
  double frame_errors(const PlainBits& guess) const {
    double errors = 0;
    for (std::size_t frame = 0; frame < frames; ++frame) errors += is_wrong(guess, frame) ? 1 : 0;
    return errors;
  }

  Made<Code> code;
  Shape shape;
  std::size_t frames;
  PlainBits info, coded;
  PlainLlrs llrs;
  double unit = 0;
};

using Reals = std::vector<float>;

/// Max-log-MAP over a whole frame, tail included. Returns the extrinsic LLRs.
Reals plain_pass(const Reals& inputs, const Reals& parities) {
  const auto for_each_branch = [&](std::size_t step, auto visit) {
    for (int from = 0; from < 8; ++from) {
      for (const int input : {0, 1}) {
        const int entering = (input ^ from >> 1 ^ from >> 2) & 1, parity = (entering ^ from ^ from >> 2) & 1;
        visit(from, (2 * from + entering) % 8, input, -(input * inputs[step] + parity * parities[step]));
      }
    }
  };
  constexpr float kNever = -1e9;
  std::array<float, 8> unreached{};
  unreached.fill(kNever);
  std::vector alpha(inputs.size() + 1, unreached), beta = alpha;
  alpha.front()[0] = beta.back()[0] = 0;
  for (std::size_t step = 0; step < inputs.size(); ++step) {
    for_each_branch(step, [&](int from, int to, int /*input*/, float gain) {
      alpha[step + 1][to] = std::max(alpha[step + 1][to], alpha[step][from] + gain);
    });
  }
  Reals extrinsic(inputs.size());
  for (std::size_t step = inputs.size(); step-- > 0;) {
    std::array best = {kNever, kNever};
    for_each_branch(step, [&](int from, int to, int input, float gain) {
      beta[step][from] = std::max(beta[step][from], gain + beta[step + 1][to]);
      best[input] = std::max(best[input], alpha[step][from] + gain + beta[step + 1][to]);
    });
    extrinsic[step] = best[0] - best[1] - inputs[step];
  }
  return extrinsic;
}

/// The textbook decoder for rate 1/3: floating point, no windows, and extrinsic LLRs scaled by 3/4.
PlainBits plain_decode(const Trial& trial, std::size_t iterations) {
  const std::size_t k = trial.shape.k;
  std::array<std::vector<std::uint32_t>, 2> orders = {std::vector<std::uint32_t>(k), turbo::permutation(k)};
  std::iota(orders[0].begin(), orders[0].end(), 0);
  PlainBits guess;
  for (std::size_t frame = 0; frame < trial.frames; ++frame) {
    const PlainLlrs llrs = part(trial.llrs, frame, trial.shape.n);
    Reals prior(k), posterior(k);
    for (std::size_t pass = 0; pass < 2 * iterations; ++pass) {
      const std::vector<std::uint32_t>& order = orders[pass % 2];
      Reals inputs, parities;
      for (std::size_t step = 0; step < k + 3; ++step) {
        const std::size_t tail = 3 * k + 6 * (pass % 2) + 2 * (step - k);
        inputs.push_back(step < k ? llrs[3 * order[step]] + prior[order[step]] : llrs[tail]);
        parities.push_back(step < k ? llrs[3 * step + 1 + pass % 2] : llrs[tail + 1]);
      }
      const Reals extrinsic = plain_pass(inputs, parities);
      for (std::size_t step = 0; step < k; ++step) {
        prior[order[step]] = 0.75F * extrinsic[step];
        posterior[order[step]] = inputs[step] + extrinsic[step];
      }
    }
    for (const float llr : posterior) guess.push_back(llr < 0 ? 1 : 0);
  }
  return guess;
}

/// One size for each count of windows, with padding and without, and one with several segments.
constexpr std::array kSizes = {40, 41, 193, 400, 1000, 1723, 3073, 6144, 20001};

TEST(TurboDecoder, IsTheSameOnEveryTargetAndWhenStepped) {
  for (const int k : kSizes) {
    for (const char* const settings : {"rate=1/3", "rate=1/2,decoder=log-map"}) {
      const Trial trial(fmt::format("k={},iterations=3,{}", k, settings), "awgn:ebn0=2", 1 + 3500 / k);
      const Answers decoded = trial.decode(), stepped = trial.step();
      EXPECT_TRUE(stepped.info == decoded.info && stepped.flags == decoded.flags) << trial.code.spec;
      on_every_target([&] { EXPECT_TRUE(trial.step() == stepped) << trial.code.spec; });
    }
  }
}

TEST(TurboDecoder, IsNoWorseThanTheTextbookOne) {
  for (const auto& [k, channel] : {std::pair{40, "awgn:ebn0=1"}, {1000, "awgn:ebn0=0.5"}, {3073, "bsc:0.145"}}) {
    const Trial trial(fmt::format("k={},iterations=6", k), channel, 200'000 / k);
    const PlainBits ours = trial.decode().info, theirs = plain_decode(trial, 6);
    double lost = 0, won = 0;
    for (std::size_t frame = 0; frame < trial.frames; ++frame) {
      lost += trial.is_wrong(ours, frame) && !trial.is_wrong(theirs, frame) ? 1 : 0;
      won += trial.is_wrong(theirs, frame) && !trial.is_wrong(ours, frame) ? 1 : 0;
    }
    ASSERT_GT(trial.frame_errors(theirs), 5) << k;
    // Between equal decoders, each frame on which they differ is a fair coin.
    EXPECT_LE(lost - won, 3 * std::sqrt(lost + won)) << k;
  }
}

TEST(TurboDecoder, MeetsThePublishedCurve) {
  // AFF3CT's floating-point reference for this code.
  for (const auto& [ebn0, fer] : {std::pair{0.5, 0.221}, {0.6, 3.84e-2}, {0.7, 3.89e-3}, {0.8, 3.74e-4}}) {
    const Trial trial("k=6144,iterations=6", fmt::format("awgn:ebn0={}", ebn0), 500);
    const double expected = fer * trial.frames;
    EXPECT_LE(trial.frame_errors(trial.decode().info), expected + 4 * std::sqrt(expected)) << ebn0;
  }
}

TEST(TurboDecoder, CorrectsLongFramesNearCapacity) {
  const Trial trial("k=65536,iterations=16", "awgn:ebn0=0.3", 8);
  EXPECT_LE(std::ranges::count(added(trial.decode().info, trial.info), 1), 5);  // A BER of 1e-7 expects 0.05.
}

TEST(TurboDecoder, LogMapLosesFewerFrames) {
  const Trial exact("k=1024,decoder=log-map", "awgn:ebn0=0.4", 500), rough("k=1024", "awgn:ebn0=0.4", 500);
  EXPECT_LT(exact.frame_errors(exact.decode().info), rough.frame_errors(rough.decode().info));
}

TEST(TurboDecoder, StoppingEarlyLosesNoMoreFrames) {
  const Trial early("k=40", "awgn:ebn0=2", 20'000), never("k=40,stop=never", "awgn:ebn0=2", 20'000);
  EXPECT_LE(early.frame_errors(early.decode().info), 1.01 * never.frame_errors(never.decode().info));
}

TEST(TurboDecoder, FlagsTheFramesThatItLoses) {
  const Trial trial("k=1024", "awgn:ebn0=0.3", 200);
  const Answers answers = trial.decode();
  ASSERT_GT(trial.frame_errors(answers.info), 20);
  for (std::size_t frame = 0; frame < trial.frames; ++frame)
    EXPECT_TRUE(answers.flags[frame] == 1 || !trial.is_wrong(answers.info, frame)) << frame;
  EXPECT_EQ(Trial("k=100", "bsc:0.5", 40).decode().flags, PlainBits(40, 1));
}

TEST(TurboDecoder, DoesNotOverflowOnTheStrongestLlrs) {
  for (const int k : kSizes) {
    for (const char* const decoder : {"max-log-map", "log-map"}) {
      Trial trial(fmt::format("k={},iterations=20,stop=never,decoder={}", k, decoder), "bsc:0", 2);
      for (std::int16_t& llr : trial.llrs) llr = llr > 0 ? Llrs::kMax : -Llrs::kMax;
      trial.unit = 0.01;
      EXPECT_TRUE(trial.decode() == (Answers{trial.info, PlainBits(2, 0)})) << trial.code.spec;
    }
  }
}

TEST(TurboSteps, RecoverErasedBitsOfEveryKind) {
  for (const char* const settings : {"k=41", "k=1723,rate=1/2", "k=6144"}) {
    Trial trial(settings, "bsc:0", 3);
    for (std::size_t at = 0; at < trial.llrs.size(); at += 11) trial.llrs[at] = 0;
    const PlainLlrs extrinsic = trial.step().extrinsic;
    for (std::size_t at = 0; at < extrinsic.size(); ++at) {
      if (at % trial.shape.n >= trial.shape.n - 12) continue;
      const int agreement = trial.coded[at] == 0 ? extrinsic[at] : -extrinsic[at];
      ASSERT_TRUE(agreement > 0 && agreement <= Llrs::kMax) << settings << ", bit " << at;
    }
  }
}

TEST(TurboSteps, UseRevisedLlrs) {
  const Trial trial("k=1000", "bsc:0.05", 5);
  const PlainLlrs nothing(trial.llrs.size());
  BitBuffer info, flags;
  Decoded out = {info.take(trial.info.size()), flags.take(trial.frames)};
  const auto decoder = trial.code->make_stepped_decoder();
  decoder->start(trial.frames);
  ASSERT_TRUE(decoder->step({nothing, trial.unit}, out, {}));
  for (bool more = true; more;) more = decoder->step({trial.llrs, trial.unit}, out, {});
  EXPECT_TRUE(unpack(out.info) == trial.info);
}

}  // namespace
}  // namespace noisewire
