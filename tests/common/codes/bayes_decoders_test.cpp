#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "common/random/generator.h"
#include "tests/common/codes/plain_coding.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

std::vector<PlainBits> all_codewords(const Code& code) {
  const std::size_t count = std::size_t{1} << code.shape().k;
  const PlainBits coded = encode_plain(code, every_word(code.shape().k));
  std::vector<PlainBits> words(count);
  for (std::size_t word = 0; word < count; ++word) words[word] = part(coded, word, code.shape().n);
  return words;
}

/// Each bit's posterior LLR, by Bayes' rule over every codeword.
std::vector<double> posteriors(const std::vector<PlainBits>& codewords, const PlainLlrs& llrs, double unit) {
  std::vector<std::array<double, 2>> chances(llrs.size());
  for (const PlainBits& word : codewords) {
    int against = 0;
    for (std::size_t bit = 0; bit < word.size(); ++bit) against += std::max(0, word[bit] == 1 ? llrs[bit] : -llrs[bit]);
    const double likelihood = std::exp(-against * unit);
    for (std::size_t bit = 0; bit < word.size(); ++bit) chances[bit][word[bit]] += likelihood;
  }
  std::vector<double> result(llrs.size());
  std::ranges::transform(chances, result.begin(), [](auto both) { return std::log(both[0] / both[1]); });
  return result;
}

/// Codewords with noise spread evenly over `spread` either way, and a share of erasures.
PlainLlrs noisy_llrs(const Code& code, std::size_t frames, int spread, double erased) {
  PlainLlrs llrs = llrs_of(encode_plain(code, random_bits(frames * code.shape().k, 3)));
  Dice dice{Key(4)};
  for (auto& llr : llrs)
    llr = dice.uniform() < erased ? 0 : llr + static_cast<int>(dice.below(2 * spread + 1)) - spread;
  return llrs;
}

void expect_frame_matches(const std::vector<double>& exact, const PlainLlrs& llrs, double unit, const Answers& frame,
                          const std::vector<PlainBits>& codewords) {
  PlainBits likeliest;
  double closest = 1;
  for (std::size_t bit = 0; bit < llrs.size(); ++bit) {
    const double extrinsic = std::clamp<double>(exact[bit] / unit - llrs[bit], -Llrs::kMax, Llrs::kMax);
    EXPECT_NEAR(frame.extrinsic[bit], extrinsic, 0.51) << "bit " << bit;
    likeliest.push_back(exact[bit] < 0 ? 1 : 0);
    closest = std::min(closest, std::abs(exact[bit]));
    if (bit >= frame.info.size()) continue;
    EXPECT_TRUE(std::abs(exact[bit]) < 1e-5 || frame.info[bit] == likeliest[bit]) << "bit " << bit;
    EXPECT_TRUE(std::abs(exact[bit]) > 1e-12 || frame.flags[0] == 1) << "a tie at bit " << bit;
  }
  EXPECT_TRUE(closest < 1e-5 || frame.flags[0] == 1 - std::ranges::count(codewords, likeliest));
}

TEST(BayesDecoders, MatchASumOverEveryCodeword) {
  constexpr std::size_t kFrames = 101;
  constexpr double kUnit = 0.05;
  for (const std::string name : {"repetition:1", "repetition:2", "repetition:3", "repetition:9", "repetition:40",
                                 "parity:1", "parity:7", "hamming:7", "hamming:8", "hamming:15", "hamming:16"}) {
    const auto code = make_code(name + ",decoder=bayes", nullptr);
    const std::size_t k = code->shape().k, n = code->shape().n;
    const auto codewords = all_codewords(*code);
    for (const auto& [spread, erased] : {std::pair{40, 0.0}, {150, 0.0}, {0, 0.3}}) {
      SCOPED_TRACE(fmt::format("{}, spread {}", name, spread));
      const PlainLlrs llrs = noisy_llrs(*code, kFrames, spread, erased);
      const Answers answers = step_plain(*code, llrs, kUnit);
      for (std::size_t frame = 0; frame < kFrames; ++frame) {
        const Answers one = {part(answers.info, frame, k), {answers.flags[frame]}, part(answers.extrinsic, frame, n)};
        const PlainLlrs received = part(llrs, frame, n);
        expect_frame_matches(posteriors(codewords, received, kUnit), received, kUnit, one, codewords);
      }
      on_every_target([&] {
        EXPECT_EQ(step_plain(*code, llrs, kUnit), answers);
        EXPECT_EQ(decode_plain(*code, llrs, kUnit), (Answers{answers.info, answers.flags}));
      });
    }
  }
}

TEST(BayesDecoders, OverruleAWrongBitHoweverSureTheChannelIs) {
  for (const std::string name : {"parity:100", "hamming:7", "hamming:128", "hamming:4095"}) {
    const auto code = make_code(name + ",decoder=bayes", nullptr);
    const std::size_t n = code->shape().n;
    const PlainBits info = random_bits(5 * code->shape().k, 5);
    PlainLlrs llrs = llrs_of(encode_plain(*code, info));
    for (std::size_t frame = 0; frame < 5; ++frame) llrs[frame * (n + 1)] /= -2;
    for (const double unit : {0.5, 3.0, 1e3, 1e300})
      EXPECT_EQ(decode_plain(*code, llrs, unit), (Answers{info, PlainBits(5)})) << name << ", unit " << unit;
  }
}

TEST(BayesDecoders, FillAsManyErasuresAsTheDistanceAllows) {
  for (const auto& [name, erasures] : {std::pair{"parity:300", 1}, {"hamming:1023", 2}, {"hamming:256", 3}}) {
    const auto code = make_code(fmt::format("{},decoder=bayes", name), nullptr);
    const PlainBits info = random_bits(code->shape().k, 6);
    PlainLlrs llrs = llrs_of(encode_plain(*code, info));
    std::fill_n(llrs.begin(), erasures, 0);
    EXPECT_EQ(decode_plain(*code, llrs, 2), (Answers{info, {0}})) << name;
    std::ranges::fill(llrs, 0);
    EXPECT_EQ(decode_plain(*code, llrs, 2).flags, PlainBits{1}) << name;
  }
}

}  // namespace
}  // namespace noisewire
