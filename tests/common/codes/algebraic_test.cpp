#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "common/codes/algebraic/rates.h"
#include "common/codes/algebraic/settings.h"
#include "common/noise/catalogue.h"
#include "tests/common/codes/plain_coding.h"
#include "tests/support/refusal.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

using algebraic::Design;

Made<Code> made(const std::string& spec) { return make_code(spec, nullptr); }

Design design_of(const std::string& text) {
  const Spec spec = parse_chain(text).front();
  Params given(find_entry(code_catalogue(), spec.name, "code").about, spec);
  return chosen_design(spec.name == "bch" ? algebraic::Family::kBch : algebraic::Family::kReedSolomon, given);
}

PlainBits bits_of_hex(std::string_view digits) {
  PlainBits bits;
  for (const char digit : digits)
    for (int bit = 3; bit >= 0; --bit) bits.push_back(std::stoi(std::string(1, digit), nullptr, 16) >> bit & 1);
  return bits;
}

std::uint32_t plain_product(std::uint32_t a, std::uint32_t b, std::uint32_t polynomial) {
  std::uint32_t product = 0;
  for (; b != 0; b /= 2, a = std::min(2 * a, 2 * a ^ polynomial)) product ^= b % 2 * a;
  return product;
}

/// The definition of a codeword, by Horner's rule. Of many roots it tries some, the first and last among them.
bool vanishes_at_roots(const Design& design, const PlainBits& frame) {
  std::uint32_t root = 1;
  for (std::size_t power = 0; power < design.first_root + design.roots; ++power) {
    const std::size_t left = design.first_root + design.roots - 1 - power;
    if (power == design.first_root ||
        (power > design.first_root && left % (1 + design.roots * design.n / 50'000) == 0)) {
      std::uint32_t value = 0;
      for (std::size_t at = 0; at < frame.size();) {
        std::uint32_t symbol = 0;
        for (std::size_t bit = 0; bit < design.symbol_bits; ++bit) symbol = 2 * symbol + frame[at++];
        value = plain_product(value, root, design.polynomial) ^ symbol;
      }
      if (value != 0) return false;
    }
    root = plain_product(root, 2, design.polynomial);
  }
  return true;
}

/// Twice the symbols in which what arrived contradicts a codeword, plus those erased.
std::size_t distance(const Design& design, const PlainLlrs& heard, const PlainBits& codeword) {
  std::size_t sum = 0;
  for (std::size_t first = 0; first < heard.size(); first += design.symbol_bits) {
    bool erased = false, wrong = false;
    for (std::size_t at = first; at < first + design.symbol_bits; ++at) {
      erased |= heard[at] == 0;
      wrong |= (heard[at] < 0) != (codeword[at] != 0);
    }
    sum += erased ? 1 : 2 * (wrong ? 1 : 0);
  }
  return sum;
}

PlainBits data_as_heard(const PlainLlrs& heard, std::size_t bits) {
  PlainBits data(bits);
  for (std::size_t at = 0; at < bits; ++at) data[at] = heard[at] < 0 ? 1 : 0;
  return data;
}

/// Spoils and erases that many different symbols of one frame.
void damage(const Design& design, std::int16_t* frame, std::size_t errors, std::size_t erasures, std::mt19937& random) {
  std::vector<std::size_t> places(design.n);
  std::iota(places.begin(), places.end(), 0);
  for (std::size_t i = 0; i < std::min(design.n, errors + erasures); ++i) {
    std::swap(places[i], places[i + random() % (design.n - i)]);
    std::int16_t* symbol = frame + places[i] * design.symbol_bits;
    const std::size_t flips = 1 + random() % low_bits(design.symbol_bits);
    for (std::size_t bit = 0; bit < design.symbol_bits; ++bit) symbol[bit] *= (flips >> bit & 1) != 0 ? -1 : 1;
    if (i >= errors) symbol[random() % design.symbol_bits] = 0;
  }
}

/// Frames in turn are at the limit of the code, anywhere within it, and beyond it.
PlainLlrs damaged(const Design& design, const PlainBits& coded, bool with_erasures) {
  std::mt19937 random(design.n);
  PlainLlrs heard = llrs_of(coded);
  for (std::size_t frame = 0; frame < coded.size() / design.shape().n; ++frame) {
    const std::size_t erasures = with_erasures && frame % 4 != 3 ? random() % (design.roots + 1) : 0;
    const std::size_t most = (design.roots - erasures) / 2;
    const std::array errors = {most, random() % (most + 1), most + 1 + random() % 2};
    damage(design, &heard[frame * design.shape().n], errors[frame % 3],
           erasures + (with_erasures && frame % 8 == 5 ? 1 : 0), random);
  }
  return heard;
}

class AlgebraicSize : public testing::TestWithParam<const char*> {
 protected:
  const Design design = design_of(GetParam());
  const Shape shape = design.shape();
  const std::size_t frames = std::clamp<std::size_t>(40'000 / shape.n, 3, 200);
  const PlainBits info = random_bits(frames * shape.k, 1);
};

TEST_P(AlgebraicSize, SendsItsDataAndVanishesAtItsRoots) {
  const Made<Code> code = made(GetParam());
  const PlainBits coded = encode_plain(*code, info);
  for (const std::size_t frame : {std::size_t{0}, frames - 1}) {
    EXPECT_EQ(part(part(coded, frame, shape.n), 0, shape.k), part(info, frame, shape.k));
    EXPECT_TRUE(vanishes_at_roots(design, part(coded, frame, shape.n)));
  }
  on_every_target([&] { EXPECT_EQ(encode_plain(*code, info), coded); });
}

TEST_P(AlgebraicSize, FindsTheCodewordWithinReachOrFlags) {
  for (const bool with_erasures : {false, true}) {
    const Made<Code> code = made(GetParam() + std::string(with_erasures ? ",decoder=erasures" : ""));
    const PlainBits coded = encode_plain(*code, info);
    const PlainLlrs heard = damaged(design, coded, with_erasures);
    const Answers answers = decode_plain(*code, heard, 1);
    const PlainBits found = encode_plain(*code, answers.info);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      const PlainLlrs arrived = part(heard, frame, shape.n);
      if (answers.flags[frame] != 0) {
        ASSERT_GT(distance(design, arrived, part(coded, frame, shape.n)), design.roots) << frame;
        ASSERT_EQ(part(answers.info, frame, shape.k), data_as_heard(arrived, shape.k)) << frame;
      } else {  // No two codewords are both within reach.
        ASSERT_LE(distance(design, arrived, part(found, frame, shape.n)), design.roots) << frame;
      }
    }
    on_every_target([&] { EXPECT_EQ(decode_plain(*code, heard, 1), answers); });
  }
}

INSTANTIATE_TEST_SUITE_P(Bch, AlgebraicSize,
                         testing::Values("bch:3,1", "bch:7,4", "bch:15,5", "bch:15,1", "bch:15,6,root=0", "bch:20,10",
                                         "bch:31,t=3,root=5", "bch:63,36,poly=0x67", "bch:63,57", "bch:63,51",
                                         "bch:31,21", "bch:64,t=2", "bch:127,64", "bch:255,131", "bch:255,9",
                                         "bch:256,t=3", "bch:511,t=30", "bch:1023,t=100,m=11",
                                         "bch:2000,t=70,root=0,m=12", "bch:4200,t=8", "bch:4095,t=130,m=16",
                                         "bch:65535,t=4"));
INSTANTIATE_TEST_SUITE_P(ReedSolomon, AlgebraicSize,
                         testing::Values("rs:3,1", "rs:7,6", "rs:7,2", "rs:15,11", "rs:31,1,root=30", "rs:127,64",
                                         "rs:26,16,m=8,root=0", "rs:204,188,root=0", "rs:255,223",
                                         "rs:255,33,poly=0x187,root=112", "rs:544,514,root=0", "rs:560,514",
                                         "rs:700,400,m=11", "rs:300,290,m=13", "rs:1000,980,m=15",
                                         "rs:9000,8990,m=16"));

TEST(Algebraic, EveryUsualPolynomialIsPrimitive) {
  for (std::size_t degree = algebraic::kMinDegree; degree <= algebraic::kMaxDegree; ++degree)
    EXPECT_TRUE(algebraic::is_primitive(algebraic::usual_polynomial(degree))) << degree;
}

TEST(Algebraic, EncodesTheExamplesOfIso18004) {
  const std::string data = "10200C566180EC11EC11EC11EC11EC11";
  EXPECT_EQ(encode_plain(*made("rs:n=26,k=16,poly=0x11D,root=0"), bits_of_hex(data)),
            bits_of_hex(data + "A524D4C1ED36C7872C55"));
  // A QR code's format is protected by x^10 + x^8 + x^5 + x^4 + x^2 + x + 1.
  EXPECT_EQ(encode_plain(*made("bch:15,5"), bits_of("00001")), bits_of("000010100110111"));
}

TEST(Algebraic, ExportsItsGenerator) {
  EXPECT_EQ(made("bch:7,4")->exports().at(0).make(), "1\n0\n1\n1\n");
  EXPECT_EQ(made("rs:15,11,root=0")->exports().at(0).make(), "1\n15\n3\n1\n12\n");
}

TEST(Algebraic, SpecsShowTheSymbolSizeAndT) {
  EXPECT_EQ(made("bch").spec, "bch:n=255,k=131,t=18,m=8,poly=0x11D,root=1");
  EXPECT_EQ(made("rs").spec, "rs:n=255,k=223,t=16,m=8,poly=0x11D,root=1");
  EXPECT_EQ(made("bch:n=127,k=64").spec, "bch:n=127,k=64,t=10,m=7,poly=0x89,root=1");
  EXPECT_EQ(made("rs:n=560,k=514").spec, "rs:n=560,k=514,t=23,m=10,poly=0x409,root=1");
  EXPECT_EQ(made("rs:n=20,t=3,poly=285").spec, "rs:n=20,k=14,t=3,m=8,poly=0x11D,root=1");
  EXPECT_EQ(made("rs:n=560,k=514")->shape(), (Shape{.k = 5140, .n = 5600}));
  EXPECT_EQ(made("rs:n=560,k=514")->symbol_bits(), 10);
}

TEST(Algebraic, RefusalsNameTheNearestChoice) {
  for (const auto& [spec, cause] : std::vector<std::pair<std::string, std::string>>{{"bch:n=127,k=65", "64 and 71"},
                                                                                    {"bch:n=255,t=17", "15 and 18"},
                                                                                    {"bch:n=15,k=15", "is 11"},
                                                                                    {"bch:n=5,m=8", "from 9 up"},
                                                                                    {"rs:n=255,k=255", "is 254"},
                                                                                    {"rs:255,223,t=15", "it is 16"},
                                                                                    {"rs:n=256,m=8", "m = 9"},
                                                                                    {"rs:poly=0x11B", "0x11D"},
                                                                                    {"rs:m=9,poly=0x11D", "0x211"},
                                                                                    {"rs:poly=0x", "0x11D or 285"},
                                                                                    {"rs:poly=0x20009", "2 to 16"},
                                                                                    {"rs:root=255", "0 to 254"}})
    EXPECT_THAT([&] { made(spec); }, IsRefusedNaming(cause)) << spec;
}

double exact_fer(const std::string& code, const std::string& channel_spec, std::size_t spacing = 1) {
  const Made<ChannelModel> channel = make_channel(channel_spec, std::nullopt);
  return make_code(code, &*channel)->exact_rates(*channel, spacing).fer.value_or(-1);
}

/// Decodes every pattern of hits. They fall on a word of zeros if flips; if erasures, on any, guessed by coins.
double fer_by_trying_all(const std::string& spec, const ErrorChain& chain, bool erasures, std::size_t spacing) {
  const Made<Code> code = made(spec + (erasures ? ",decoder=erasures" : ""));
  const Shape shape = code->shape();
  const PlainBits patterns = every_word(shape.n);
  PlainLlrs heard = llrs_of(patterns);
  if (erasures) std::ranges::replace(heard, -Llrs::kTypical, 0);
  const Answers answers = decode_plain(*code, heard);
  double rate = 0;
  for (std::size_t i = 0; i < answers.flags.size(); ++i) {
    const PlainBits hits = part(patterns, i, shape.n);
    const double wrong = erasures ? answers.flags[i] * (1 - std::pow(0.5, std::count(&hits[0], &hits[shape.k], 1)))
                                  : std::ranges::max(part(answers.info, i, shape.k));
    rate += wrong * chance_of(chain, hits, code->symbol_bits(), spacing);
  }
  return rate;
}

TEST(AlgebraicRates, AreThoseOfDecodingEveryPattern) {
  const std::string bursts = "gilbert:p=0.05,r=0.2,good=0.01,bad=0.4";
  for (const char* code :
       {"bch:7,4", "bch:13,3", "bch:12,4", "bch:12,3,root=0", "rs:3,2", "rs:4,1", "rs:4,2", "rs:3,1,m=4"}) {
    for (const auto& [channel, spacing] : std::vector<std::pair<std::string, std::size_t>>{
             {"bsc:0.1", 1}, {"bsc:1e-60", 1}, {"awgn:esn0=1", 1}, {"bec:0.3", 1}, {bursts, 1}, {bursts, 3}}) {
      const Made<ChannelModel> model = make_channel(channel, std::nullopt);
      const auto erasures = model->erasure_chain();
      const double expected =
          fer_by_trying_all(code, erasures.value_or(model->error_chain()), erasures.has_value(), spacing);
      EXPECT_NEAR(exact_fer(code, channel, spacing), expected, 1e-10 * expected) << code << " on " << channel;
    }
    const ErrorChain losses = {.to_bad = 0.05, .to_good = 0.2, .good = 0.02, .bad = 0.9};
    const double expected = fer_by_trying_all(code, losses, true, 2);
    EXPECT_NEAR(*rates_with_erasures(design_of(code), losses, 2).fer, expected, 1e-10 * expected) << code;
  }
}

TEST(AlgebraicRates, OfLongCodesAreBinomialTailsDownTo1eMinus300) {
  // The first term of the tail: C(255, 17) ways to hit 17 symbols, each with a chance of 8p.
  double first_term = 1;
  for (int hit = 0; hit < 17; ++hit) first_term *= 8e-20 * (255 - hit) / (hit + 1);
  EXPECT_LT(first_term, 1e-298);
  EXPECT_NEAR(exact_fer("rs:255,223", "bsc:1e-20"), first_term, 1e-10 * first_term);
  // A chain whose states are all but alike takes the path for bursts.
  EXPECT_NEAR(exact_fer("rs:255,223", "gilbert:p=0.1,r=0.1,good=1e-20,bad=1.000000000001e-20"), first_term,
              1e-10 * first_term);
  EXPECT_EQ(exact_fer("rs:255,223", "bsc:0"), 0);
  EXPECT_NEAR(exact_fer("rs:255,223", "bsc:0.5"), 1, 1e-10);
  EXPECT_NEAR(exact_fer("bch:255,131", "bec:1"), 1, 1e-10);
}

TEST(AlgebraicRates, AreGivenOnlyWhereMiscorrectionIsSettled) {
  EXPECT_GT(exact_fer("bch:63,36", "bsc:0.05"), 0);
  EXPECT_GT(exact_fer("bch:127,8", "bsc:0.2"), 0);
  EXPECT_EQ(exact_fer("rs:31,7", "bsc:0.05"), -1);
}

}  // namespace
}  // namespace noisewire
