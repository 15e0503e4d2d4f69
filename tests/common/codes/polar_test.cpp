#include <fmt/format.h>

#include <cmath>
#include <random>
#include <sstream>

#include "common/codes/crc_register.h"
#include "common/noise/catalogue.h"
#include "tests/common/codes/plain_coding.h"
#include "tests/support/refusal.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

using Beliefs = std::vector<int>;

/// A code, and which of its inputs are free according to its own export.
struct PlainPolar {
  explicit PlainPolar(const std::string& settings)
      : code(make_code("polar:" + settings, nullptr)), shape(code->shape()), free(shape.n, 1) {
    std::istringstream frozen(code->exports().at(0).make());
    for (std::size_t place = 0; frozen >> place;) free.at(place) = 0;
  }

  PlainBits message_in(const PlainBits& codeword) const {
    PlainBits message;
    for (std::size_t at = 0; at < shape.n; ++at)
      if (free[at] != 0) message.push_back(codeword[at]);
    return message;
  }

  Made<Code> code;
  Shape shape;
  PlainBits free;
};

/// Its own inverse.
PlainBits transformed(PlainBits bits) {
  for (std::size_t half = 1; half < bits.size(); half *= 2)
    for (std::size_t at = 0; at < bits.size(); ++at)
      if ((at & half) == 0) bits[at] ^= bits[at + half];
  return bits;
}

/// The LLRs of a node's first child or, given that child's codeword, of its second.
Beliefs beliefs_of_child(const Beliefs& node, const PlainBits& first = {}) {
  Beliefs child(node.size() / 2);
  for (std::size_t at = 0; at < child.size(); ++at) {
    const int sum = node[at], second = node[at + child.size()];
    child[at] = first.empty() ? ((sum < 0) == (second < 0) ? 1 : -1) * std::min(std::abs(sum), std::abs(second))
                              : second + (first[at] != 0 ? -sum : sum);
    child[at] = std::clamp(child[at], -32768, 32767);
  }
  return child;
}

/// Successive cancellation. Deciding a node of free inputs by its signs changes only how ties fall.
PlainBits cancel_plainly(const Beliefs& node, std::span<const std::uint8_t> free) {
  PlainBits codeword(node.size());
  if (free.front() != 0) std::ranges::transform(node, codeword.begin(), [](int llr) { return llr < 0; });
  if (free.front() != 0 || free.back() == 0) return codeword;
  const PlainBits a = cancel_plainly(beliefs_of_child(node), free.first(node.size() / 2));
  const PlainBits b = cancel_plainly(beliefs_of_child(node, a), free.last(node.size() / 2));
  std::ranges::copy(b, std::ranges::copy(added(a, b), codeword.begin()).out);
  return codeword;
}

/// The LLR of the input that follows those `known`.
int belief_in_next(const Beliefs& node, const PlainBits& known) {
  const std::size_t half = node.size() / 2;
  if (half == 0) return node[0];
  if (known.size() < half) return belief_in_next(beliefs_of_child(node), known);
  return belief_in_next(beliefs_of_child(node, transformed(part(known, 0, half))), {known.begin() + half, known.end()});
}

/// List decoding an input at a time. Returns the codewords, likeliest first, or nothing if a tie left a choice.
std::vector<PlainBits> list_plainly(const Beliefs& received, const PlainBits& free, std::size_t list) {
  std::vector<std::pair<int, PlainBits>> paths(1);
  for (const std::uint8_t is_free : free) {
    for (const auto& [penalty, inputs] : std::exchange(paths, {})) {
      const int llr = belief_in_next(received, inputs);
      for (int bit = 0; bit <= is_free; ++bit)
        paths.emplace_back(penalty + std::max(0, bit == 1 ? llr : -llr), inputs).second.push_back(bit);
    }
    std::ranges::sort(paths);
    if (paths.size() > list && paths[list].first == paths[list - 1].first) return {};
    paths.resize(std::min(list, paths.size()));
  }
  if (paths.size() > 1 && paths[0].first == paths[1].first) return {};
  std::vector<PlainBits> codewords(paths.size());
  std::ranges::transform(paths, codewords.begin(), [](const auto& path) { return transformed(path.second); });
  return codewords;
}

bool passes_crc(const PlainBits& message, std::size_t k) {
  BitBuffer buffer;
  return message.size() == k || CrcRegister(standard_crc(message.size() - k)).passes(pack(message, buffer), 0, k);
}

/// The answer for one frame from lists of these lengths in turn, unless there was a tie.
std::optional<Answers> search_plainly(const PlainPolar& polar, const Beliefs& received,
                                      const std::vector<std::size_t>& lists) {
  std::vector<PlainBits> codewords;
  for (const std::size_t list : lists) {
    codewords = list_plainly(received, polar.free, list);
    if (codewords.empty()) return std::nullopt;
    for (const PlainBits& codeword : codewords) {
      const PlainBits message = polar.message_in(codeword);
      if (passes_crc(message, polar.shape.k)) return Answers{part(message, 0, polar.shape.k), {0}};
    }
  }
  return Answers{part(polar.message_in(codewords[0]), 0, polar.shape.k), {1}};
}

/// What arrives of some random frames.
PlainLlrs hear(const PlainPolar& polar, std::size_t frames, const std::string& channel) {
  const PlainBits coded = encode_plain(*polar.code, random_bits(frames * polar.shape.k, 1));
  return send_plain(*make_channel(channel, polar.shape.rate()), coded, 2).llrs;
}

Beliefs frame_of(const PlainLlrs& llrs, std::size_t frame, std::size_t n) {
  return {llrs.begin() + frame * n, llrs.begin() + (frame + 1) * n};
}

TEST(PolarConstruction, GivesTheReedMullerCodeOfLengthEight) {
  for (const char* const design : {"awgn:2", "bsc:0.1", "bec:0.5", "bsc:0", "bec:1", "awgn:100", "awgn:-100"})
    EXPECT_EQ(PlainPolar(fmt::format("n=8,k=4,design={}", design)).free, bits_of("00010111")) << design;
}

TEST(PolarConstruction, FreesTheInputsThatAreErasedLeast) {
  constexpr std::size_t kLength = 4096;
  std::vector<double> erased = {0.4};
  while (erased.size() < kLength)
    for (const double chance : std::exchange(erased, {}))
      erased.insert(erased.end(), {chance * (2 - chance), chance * chance});
  std::vector<double> sorted = erased;
  std::ranges::sort(sorted);
  for (const std::size_t count : {500, 2048, 2600}) {
    const PlainPolar polar(fmt::format("n={},k={},design=bec:0.4", kLength, count));
    for (std::size_t at = 0; at < kLength; ++at) ASSERT_EQ(polar.free[at] != 0, erased[at] < sorted[count]) << at;
  }
}

TEST(PolarSpec, ShowsTheDesignThatSuitsTheChannel) {
  const auto spec_on = [](const std::string& channel, const std::string& code = "polar") {
    return make_code(code, &*make_channel(channel, 0.5)).spec;
  };
  const std::string start = "polar:n=1024,k=512,list=1,crc=0,design=";
  EXPECT_EQ(spec_on("awgn:2.5"), start + "awgn:2.5");
  EXPECT_EQ(spec_on("awgn:0"), start + "awgn:0");
  EXPECT_EQ(spec_on("awgn:esn0=-1"), start + "awgn:2.01");
  EXPECT_EQ(spec_on("bsc:0.05"), start + "bsc:0.05");
  EXPECT_EQ(spec_on("bsc:0.95"), start + "bsc:0.05");
  EXPECT_EQ(spec_on("bsc:0"), start + "bsc:0");
  EXPECT_EQ(spec_on("burst:ber=0.01,length=20"), start + "bsc:0.01");
  EXPECT_EQ(spec_on("bec:0.3"), start + "bec:0.3");
  EXPECT_EQ(spec_on("bec:0.3", "polar:design=3"), start + "awgn:3");
  EXPECT_EQ(spec_on("awgn:1", "polar:design=BSC:p=5%"), start + "bsc:0.05");
  EXPECT_EQ(spec_on("awgn:1", "polar+none"), start + "bsc:0.0417+none");  // Where capacity is 3/4.
}

TEST(PolarSpec, RefusesWhatCannotBeBuilt) {
  const auto making = [](const char* spec) { return [=] { make_code(spec, nullptr)->make_encoder(); }; };
  EXPECT_THAT(making("polar:n=1000"), IsRefusedNaming("512 or 1024"));
  EXPECT_THAT(making("polar:n=64,k=60,crc=8"), IsRefusedNaming("56 at most"));
  EXPECT_THAT(making("polar:n=16,crc=16"), IsRefusedNaming("no room"));
  EXPECT_THAT(making("polar:n=1048576,list=64"), IsRefusedNaming("32 at most"));
  EXPECT_THAT(making("polar:design=bsc:0.7"), IsRefusedNaming("up to 0.5"));
  EXPECT_THAT(making("polar:design=awgn:esn0=1"), IsRefusedNaming("Eb/N0"));
  EXPECT_THAT(making("polar"), IsRefusedNaming("design="));
}

/// Codes, and counts of frames that take them through every way of grouping frames.
const std::vector<std::pair<std::string, std::size_t>> kSizes = {{"n=8,k=1", 7},
                                                                 {"n=8,k=8", 9},
                                                                 {"n=8,k=5", 1211},
                                                                 {"n=16,k=7,crc=8", 301},
                                                                 {"n=32,k=19", 143},
                                                                 {"n=64,k=31", 91},
                                                                 {"n=128,k=67,crc=24", 59},
                                                                 {"n=1024,k=512", 59},
                                                                 {"n=2048,k=201", 25},
                                                                 {"n=8192,k=7001,crc=32", 9},
                                                                 {"n=65536,k=30001,crc=16", 3}};

TEST(PolarEncoder, SendsACodewordThatHoldsTheDataAndItsCrc) {
  for (const auto& [settings, frames] : kSizes) {
    const PlainPolar polar(settings + ",design=2");
    const std::size_t k = polar.shape.k, n = polar.shape.n;
    const PlainBits info = random_bits(frames * k, 3), coded = encode_plain(*polar.code, info);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      const PlainBits codeword = part(coded, frame, n), message = polar.message_in(codeword);
      ASSERT_EQ(part(message, 0, k), part(info, frame, k)) << settings;
      ASSERT_TRUE(passes_crc(message, k)) << settings;
      ASSERT_TRUE(std::ranges::equal(transformed(codeword), polar.free, std::less_equal())) << settings;
    }
    on_every_target([&] { EXPECT_EQ(encode_plain(*polar.code, info), coded); });
  }
}

void expect_plain_cancellation(const PlainPolar& polar, const PlainLlrs& llrs) {
  const std::size_t k = polar.shape.k, n = polar.shape.n;
  Answers expected;
  for (std::size_t frame = 0; frame < llrs.size() / n; ++frame) {
    const PlainBits message = polar.message_in(cancel_plainly(frame_of(llrs, frame, n), polar.free));
    expected.info.insert(expected.info.end(), message.begin(), message.begin() + k);
    expected.flags.push_back(passes_crc(message, k) ? 0 : 1);
  }
  on_every_target([&] { EXPECT_EQ(decode_plain(*polar.code, llrs), expected) << polar.code.spec; });
}

TEST(PolarDecoder, CancelsAsThePlainAlgorithmDoes) {
  for (const auto& [settings, frames] : kSizes) {
    const PlainPolar polar(settings + ",design=2");
    for (const char* const channel : {"awgn:2", "bec:0.4"})
      expect_plain_cancellation(polar, hear(polar, frames, channel));
  }
}

TEST(PolarDecoder, KeepsTheSignsOfLlrsThatSaturate) {
  for (const char* const list : {"1", "4"}) {
    const PlainPolar polar(fmt::format("n=16384,k=40,design=-3,list={}", list));
    const PlainBits info = random_bits(9 * polar.shape.k, 4);
    PlainLlrs llrs = llrs_of(encode_plain(*polar.code, info));
    for (std::int16_t& llr : llrs) llr = llr < 0 ? -Llrs::kMax : Llrs::kMax;
    EXPECT_EQ(decode_plain(*polar.code, llrs).info, info);
  }
}

TEST(PolarDecoder, FollowsThePathsThatThePlainListDoes) {
  constexpr std::size_t kFrames = 24;
  const std::vector<std::pair<std::string, std::vector<std::size_t>>> cases = {
      {"n=8,k=4,list=32", {32}},
      {"n=16,k=11,list=3", {3}},
      {"n=32,k=16,list=256", {256}},
      {"n=64,k=63,list=4", {4}},
      {"n=128,k=100,list=8", {8}},
      {"n=256,k=20,list=2", {2}},
      {"n=64,k=32,list=32,crc=8", {1, 2, 8, 32}},
      {"n=256,k=128,list=12,crc=16", {1, 3, 12}}};
  std::mt19937 random(5);
  for (const auto& [settings, lists] : cases) {
    const PlainPolar polar(settings + ",design=1");
    PlainLlrs llrs = hear(polar, kFrames, "awgn:1");
    for (std::int16_t& llr : llrs) llr = 32 * llr + static_cast<int>(random() % 64) - 32;  // Makes ties rare.
    const Answers answers = decode_plain(*polar.code, llrs);
    std::size_t compared = 0;
    for (std::size_t frame = 0; frame < kFrames; ++frame) {
      const auto expected = search_plainly(polar, frame_of(llrs, frame, polar.shape.n), lists);
      if (!expected) continue;
      EXPECT_EQ((Answers{part(answers.info, frame, polar.shape.k), {answers.flags[frame]}}), expected) << settings;
      ++compared;
    }
    EXPECT_GE(compared, kFrames / 3) << settings;
    on_every_target([&] { EXPECT_EQ(decode_plain(*polar.code, llrs), answers); });
  }
}

double count_frame_errors(const std::string& settings, const std::string& channel, std::size_t frames) {
  const PlainPolar polar(settings);
  const std::size_t k = polar.shape.k;
  const PlainBits wrong =
      added(decode_plain(*polar.code, hear(polar, frames, channel)).info, random_bits(frames * k, 1));
  double errors = 0;
  for (std::size_t frame = 0; frame < frames; ++frame) errors += std::ranges::max(part(wrong, frame, k));
  return errors;
}

// The rates are those that AFF3CT 3.0.2 measures for codes of the same sizes.
TEST(PolarErrors, AreNoMoreThanAnotherSimulators) {
  constexpr std::size_t kFrames = 8000;
  const auto most_at = [](double fer) { return kFrames * fer + 4 * std::sqrt(kFrames * fer); };
  EXPECT_LT(count_frame_errors("n=1024,k=512,design=2.5", "awgn:2.5", kFrames), most_at(1.3e-2));
  EXPECT_LT(count_frame_errors("n=1024,k=496,list=8,crc=16,design=2", "awgn:2", kFrames), most_at(2e-3));
}

TEST(PolarErrors, AreFewerOnFlipsWithADesignForFlips) {
  const double suited = count_frame_errors("n=2048,design=bsc:0.065", "bsc:0.065", 2000);
  for (const std::string design : {"awgn:2", "awgn:3", "bec:0.35"}) {
    const double other = count_frame_errors("n=2048,design=" + design, "bsc:0.065", 2000);
    EXPECT_GT(other - suited, 4 * std::sqrt(other + suited)) << design;
  }
}

}  // namespace
}  // namespace noisewire
