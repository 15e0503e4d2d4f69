#include <gtest/gtest.h>

#include <algorithm>
#include <bit>

#include "common/noise/catalogue.h"
#include "tests/common/codes/plain_coding.h"
#include "tests/support/refusal.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

/// A code's definition, a step at a time.
struct Reference {
  std::string settings;
  std::vector<unsigned> polynomials;
  std::vector<std::string> sent = std::vector<std::string>(polynomials.size(), "1");
  std::size_t memory = std::bit_width(std::ranges::max(polynomials)) - 1;

  Made<Code> make(std::size_t k) const { return make_code(fmt::format("conv:k={},{}", k, settings), nullptr); }

  void send(unsigned shift_register, std::size_t step, PlainBits& coded) const {
    for (std::size_t at = 0; at < polynomials.size(); ++at)
      if (sent[at][step % sent[at].size()] == '1') coded.push_back(std::popcount(shift_register & polynomials[at]) % 2);
  }

  PlainBits encode(const PlainBits& info, std::size_t k) const {
    PlainBits coded;
    for (std::size_t first = 0; first < info.size(); first += k) {
      for (unsigned step = 0, shift_register = 0; step < k + memory; ++step) {
        shift_register = shift_register / 2 + ((step < k ? info[first + step] : 0) << memory);
        send(shift_register, step, coded);
      }
    }
    return coded;
  }

  /// The least cost of any codeword, with no windows and no rescaling.
  long least_cost(const PlainLlrs& llrs, std::size_t k) const {
    constexpr long kNever = 1L << 40;
    std::vector<long> costs(1U << memory, kNever);
    costs[0] = 0;
    PlainBits bits;
    for (std::size_t step = 0, first = 0; step < k + memory; ++step, first += bits.size()) {
      std::vector<long> next(costs.size(), kNever);
      for (unsigned branch = 0; branch < 2 * costs.size(); ++branch) {
        bits.clear();
        send(branch, step, bits);
        next[branch / 2] = std::min(next[branch / 2], costs[branch % costs.size()] + cost(bits, &llrs[first]));
      }
      costs = next;
    }
    return costs[0];
  }

  static long cost(const PlainBits& bits, const std::int16_t* llrs) {
    long sum = 0;
    for (std::size_t at = 0; at < bits.size(); ++at) sum += bits[at] != 0 ? llrs[at] : 0;
    return sum;
  }
};

std::vector<Reference> references() {
  return {{"polys=171/133", {0171, 0133}},
          {"polys=7/5", {07, 05}},
          {"polys=4/13/16", {04, 013, 016}},
          {"polys=23/35", {023, 035}},
          {"polys=53/75", {053, 075}},
          {"polys=753/561", {0753, 0561}},
          {"polys=777/775/773/767/757/737/677/577", {0777, 0775, 0773, 0767, 0757, 0737, 0677, 0577}},
          {"rate=2/3", {0171, 0133}, {"10", "11"}},
          {"rate=3/4", {0171, 0133}, {"101", "110"}},
          {"rate=5/6", {0171, 0133}, {"10101", "11010"}},
          {"rate=7/8", {0171, 0133}, {"1000101", "1111010"}}};
}

PlainBits from_highest_bit(std::uint64_t word, std::size_t count) {
  PlainBits bits;
  while (count-- > 0) bits.push_back((word >> count) & 1);
  return bits;
}

TEST(Conv, EncodesTheDeepSpaceSyncWord) {
  const PlainBits coded = encode_plain(*make_code("conv:k=32", nullptr), from_highest_bit(0x1ACFFC1D, 32));
  ASSERT_EQ(coded.size(), 76);
  EXPECT_EQ(part(coded, 0, 64), from_highest_bit(0x035D49C24FF2686B, 64));
}

TEST(Conv, EncodesAsAShiftRegisterDoes) {
  for (const Reference& reference : references()) {
    for (const std::size_t k : {1, 5, 20, 21, 26, 27, 333}) {
      const PlainBits info = random_bits(5 * k, k);
      EXPECT_EQ(encode_plain(*reference.make(k), info), reference.encode(info, k)) << reference.settings << " " << k;
    }
  }
}

TEST(Conv, FindsTheLikeliestCodewordEvenAtTheLargestLlrs) {
  constexpr std::size_t kFrames = 35;
  for (const Reference& reference : references()) {
    for (const std::size_t k : {1, 7, 40}) {
      const auto code = reference.make(k);
      const std::size_t n = code->shape().n;
      // From clean codewords, whose rivals fall furthest behind, to pure noise.
      PlainLlrs llrs;
      for (std::size_t frame = 0; frame < kFrames; ++frame) {
        const PlainBits noise = random_bits(n, frame, 0.5 * frame / kFrames);
        for (const int bit : added(reference.encode(random_bits(k, frame), k), noise))
          llrs.push_back((1 - 2 * bit) * (frame % 2 == 0 ? Llrs::kMax : llrs.size() * 37 % Llrs::kMax));
      }
      const Answers answers = decode_plain(*code, llrs);
      for (std::size_t frame = 0; frame < kFrames; ++frame) {
        ASSERT_EQ(Reference::cost(reference.encode(part(answers.info, frame, k), k), &llrs[frame * n]),
                  reference.least_cost(part(llrs, frame, n), k))
            << reference.settings << " " << k << " " << frame;
      }
      on_every_target([&] { EXPECT_EQ(decode_plain(*code, llrs), answers); });
    }
  }
}

TEST(Conv, LosesNothingByCuttingLongFramesIntoWindows) {
  for (const auto& [index, k, channel] : {std::tuple{0, 1723, "awgn:1.5"},
                                          {0, 30'001, "awgn:1.5"},
                                          {1, 30'000, "awgn:2"},
                                          {6, 20'002, "awgn:2.5"},
                                          {8, 30'003, "awgn:3.5"}}) {
    const Reference reference = references()[index];
    const auto code = reference.make(k);
    const PlainBits info = random_bits(k, 1);
    const Heard heard = send_plain(*make_channel(channel, code->shape().rate()), encode_plain(*code, info), 2);
    const Answers answers = decode_plain(*code, heard.llrs);
    EXPECT_EQ(Reference::cost(reference.encode(answers.info, k), heard.llrs.data()),
              reference.least_cost(heard.llrs, k))
        << code.spec;
    on_every_target([&] { EXPECT_EQ(decode_plain(*code, heard.llrs), answers); });
  }
}

TEST(Conv, StatesTheTextbookFreeDistances) {
  const std::vector<std::pair<std::string, std::string>> distances = {
      {"polys=7/5", "5"}, {"rate=1/2", "10"}, {"polys=753/561", "12"}, {"polys=171/133/165", "15"},
      {"rate=2/3", "6"},  {"rate=3/4", "5"},  {"rate=5/6", "4"},       {"rate=7/8", "3"}};
  for (const auto& [settings, distance] : distances) {
    const std::vector<Convention> all = make_code("conv:" + settings, nullptr)->conventions();
    EXPECT_EQ(std::ranges::find(all, "free distance", &Convention::label)->text, distance) << settings;
  }
}

TEST(Conv, CompletesOrRefusesItsSpec) {
  EXPECT_EQ(make_code("conv", nullptr).spec, "conv:k=1024,polys=171/133,rate=1/2");
  EXPECT_EQ(make_code("conv:9,polys=07 / 7/5", nullptr).spec, "conv:k=9,polys=7/7/5,rate=1/3");
  const std::vector<std::pair<std::string, std::string>> refusals = {{"polys=6/5", "catastrophic"},
                                                                     {"polys=171/171", "catastrophic"},
                                                                     {"polys=3/2", "constraint length"},
                                                                     {"polys=1777/1", "constraint length"},
                                                                     {"polys=181/133", "octal"},
                                                                     {"polys=171/", "octal"},
                                                                     {"polys=171/0", "octal"},
                                                                     {"polys=7/777777777777777", "octal"},
                                                                     {"polys=171", "2 to 8"},
                                                                     {"rate=1/3", "needs 3 polynomials"},
                                                                     {"polys=7/7/5,rate=3/4", "needs 2"},
                                                                     {"polys=4/1,rate=7/8", "catastrophic"}};
  for (const auto& refusal : refusals)
    EXPECT_THAT([&] { make_code("conv:" + refusal.first, nullptr); }, IsRefusedNaming(refusal.second)) << refusal.first;
}

}  // namespace
}  // namespace noisewire
