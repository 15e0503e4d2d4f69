#include <gtest/gtest.h>

#include <cmath>

#include "common/noise/catalogue.h"
#include "tests/common/codes/plain_coding.h"
#include "tests/support/targets.h"

// What every entry of the catalogue, and every chain, must do. A new code joins through its example.

namespace noisewire {
namespace {

std::vector<std::string> examples() {
  std::vector<std::string> specs;
  for (const CodeEntry& entry : code_catalogue())
    if (!entry.needs_program) specs.push_back(entry.about.example);
  // Chains with padding, with erasures, with an interleaver at either end, and with three codes.
  specs.insert(specs.end(), {"crc:16,k=101+conv:k=59,rate=3/4", "hamming:15+interleave:3+repetition:2",
                             "parity:9+hamming:8+turbo:k=333+interleave:2"});
  return specs;
}

/// A code's defaults may depend on whether bits or samples arrive, so each example is made for both.
class EveryCode : public testing::TestWithParam<std::tuple<std::size_t, bool>> {
 protected:
  static bool on_samples() { return std::get<1>(GetParam()); }

  /// An odd number of blocks, with at least this many information bits.
  PlainBits random_info(std::size_t least_bits, std::uint64_t seed) const {
    return random_bits((divide_up(least_bits, shape.block_info_bits()) | 1) * shape.block_info_bits(), seed);
  }
  Answers through(const std::string& channel_spec, const PlainBits& info) const {
    const Heard heard = send_plain(*make_channel(channel_spec, shape.rate()), encode_plain(*code, info), 1);
    return decode_plain(*code, heard.llrs, heard.unit);
  }

  const Made<ChannelModel> noisy = make_channel(on_samples() ? "awgn:esn0=-4" : "bsc:0.14", std::nullopt);
  const Made<Code> code = make_code(examples()[std::get<0>(GetParam())], &*noisy);
  const Shape shape = code->shape();
};

TEST_P(EveryCode, ReturnsItsDataWithoutNoise) {
  for (const std::size_t least_bits : {1, 777, 20'001}) {
    const PlainBits info = random_info(least_bits, 1);
    EXPECT_EQ(through(on_samples() ? "awgn:esn0=20" : "bsc:0", info),
              (Answers{info, PlainBits(info.size() / shape.k)}));
  }
}

TEST_P(EveryCode, LearnsNothingFromAUselessChannel) {
  // The data are independent of what arrives, so each bit is wrong by the toss of a coin.
  const PlainBits info = random_info(20'000, 2);
  EXPECT_NEAR(share_of_ones(added(through("bsc:0.5", info).info, info)), 0.5, 5 * 0.5 / std::sqrt(info.size()));
}

TEST_P(EveryCode, IsLinearButForAConstant) {
  // A CRC that is sent inverted adds a constant.
  const PlainBits a = random_info(1000, 3), b = random_info(1000, 4), zeros(a.size());
  EXPECT_EQ(added(encode_plain(*code, added(a, b)), encode_plain(*code, zeros)),
            added(encode_plain(*code, a), encode_plain(*code, b)));
}

TEST_P(EveryCode, TreatsABlockAloneAsAmongOthers) {
  const std::size_t blocks = 11, info_bits = shape.block_info_bits(), channel_bits = shape.block_channel_bits();
  const PlainBits info = random_bits(blocks * info_bits, 5), coded = encode_plain(*code, info);
  const Heard heard = send_plain(*noisy, coded, 6);
  const Answers together = decode_plain(*code, heard.llrs, heard.unit);
  for (std::size_t block = 0; block < blocks; ++block) {
    EXPECT_EQ(encode_plain(*code, part(info, block, info_bits)), part(coded, block, channel_bits));
    EXPECT_EQ(decode_plain(*code, part(heard.llrs, block, channel_bits), heard.unit),
              (Answers{part(together.info, block, info_bits), part(together.flags, block, shape.block_frames)}));
  }
}

TEST_P(EveryCode, IsTheSameOnEveryTarget) {
  const PlainBits info = random_info(5000, 7), coded = encode_plain(*code, info);
  const Heard heard = send_plain(*noisy, coded, 8);
  const Answers answers = decode_plain(*code, heard.llrs, heard.unit);
  on_every_target([&] {
    EXPECT_EQ(encode_plain(*code, info), coded);
    EXPECT_EQ(decode_plain(*code, heard.llrs, heard.unit), answers);
  });
}

TEST_P(EveryCode, ReadsItsFullSpecBack) {
  for (const ChannelModel* channel : {&*noisy, static_cast<const ChannelModel*>(nullptr)}) {
    const Made<Code> again = make_code(code.spec, channel);
    EXPECT_EQ(again.spec, code.spec);
    EXPECT_EQ(again->shape(), shape);
  }
}

std::string case_name(const testing::TestParamInfo<EveryCode::ParamType>& info) {
  const auto& [index, on_samples] = info.param;
  const std::string name = fmt::format("{}{}", parse_chain(examples()[index]).back().name, index);
  return name + (on_samples ? "OnSamples" : "OnBits");
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryCode,
                         testing::Combine(testing::Range<std::size_t>(0, examples().size()), testing::Bool()),
                         case_name);

}  // namespace
}  // namespace noisewire
