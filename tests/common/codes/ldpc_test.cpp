#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/codes/export_formats.h"
#include "common/codes/ldpc/matrix_file.h"
#include "common/noise/catalogue.h"
#include "common/random/generator.h"
#include "tests/common/codes/plain_coding.h"
#include "tests/support/refusal.h"
#include "tests/support/targets.h"

namespace noisewire {
namespace {

using ldpc::Indices;
using ldpc::Matrix;

Made<Code> built_in(const std::string& settings) { return make_code("ldpc:" + settings, nullptr); }

Made<Code> from_text(const std::string& text, const std::string& settings = "") {
  Attachments files;
  files.add("H", std::make_shared<Attachment>(text));
  return make_code("ldpc:file=H" + settings, nullptr, files);
}

std::string alist_of(const Matrix& matrix) { return format_alist(matrix.columns, matrix.rows); }
Matrix exported(const Code& code) { return ldpc::read_matrix(code.exports()[0].make(), "H"); }

Matrix random_matrix(std::size_t rows, std::size_t columns, std::size_t column_weight) {
  Dice dice{Key(columns)};
  Matrix matrix{.columns = columns, .rows = std::vector<Indices>(rows)};
  for (std::uint32_t column = 0; column < columns; ++column) {
    std::set<std::size_t> chosen;
    while (chosen.size() < column_weight) chosen.insert(dice.below(rows));
    for (const std::size_t row : chosen) matrix.rows[row].push_back(column);
  }
  return matrix;
}

std::size_t plain_rank(const Matrix& matrix) {
  std::vector<PlainBits> by_first_one(matrix.columns);
  std::size_t rank = 0;
  for (const Indices& row : matrix.rows) {
    PlainBits bits(matrix.columns);
    for (const std::uint32_t column : row) bits[column] = 1;
    for (std::size_t column = 0; column < matrix.columns; ++column) {
      if (bits[column] == 0) continue;
      if (by_first_one[column].empty()) {
        by_first_one[column] = bits;
        ++rank;
      }
      bits = added(bits, by_first_one[column]);
    }
  }
  return rank;
}

bool has_four_cycle(const Matrix& matrix) {
  const std::vector<Indices> rows_of = matrix.rows_of_columns();
  std::vector<std::size_t> last_met(matrix.rows.size(), matrix.rows.size());
  for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
    for (const std::uint32_t column : matrix.rows[row])
      for (const std::uint32_t other : rows_of[column])
        if (other != row && std::exchange(last_met[other], row) == row) return true;
  }
  return false;
}

/// Frames must meet every check, and decode to their data.
void expect_codewords(const Code& code, const Matrix& matrix, std::size_t frames) {
  const PlainBits info = random_bits(frames * code.shape().k, 1), coded = encode_plain(code, info);
  std::size_t failed_checks = 0;
  for (std::size_t first = 0; first < coded.size(); first += matrix.columns) {
    for (const Indices& row : matrix.rows)
      failed_checks += std::ranges::count_if(row, [&](std::uint32_t column) { return coded[first + column] != 0; }) % 2;
  }
  EXPECT_EQ(failed_checks, 0);
  EXPECT_TRUE(decode_plain(code, llrs_of(coded), 2) == (Answers{info, PlainBits(frames)}));
}

/// Random frames, and what a receiver believes of them.
struct Sent {
  Sent(const Code& code, const std::string& channel, std::size_t frames)
      : k(code.shape().k),
        info(random_bits(frames * k, 2)),
        coded(encode_plain(code, info)),
        heard(send_plain(*make_channel(channel, code.shape().rate()), coded, 3)) {}

  std::size_t frame_errors(const PlainBits& decoded) const {
    std::size_t errors = 0;
    for (std::size_t frame = 0; frame < info.size() / k; ++frame)
      errors += part(info, frame, k) != part(decoded, frame, k) ? 1 : 0;
    return errors;
  }

  std::size_t k;
  PlainBits info, coded;
  Heard heard;
};

// Files.

constexpr const char* kHeader = "5 3\n2 3\n1 2 2 2 1\n3 2 3\n";
constexpr const char* kColumns = "1\n1 2\n2 3\n1 3\n3\n";
constexpr const char* kRows = "1 2 4\n2 3\n3 4 5\n";

TEST(LdpcFile, ReadsAnAlistInEveryDialect) {
  const std::vector<Indices> rows = {{0, 1, 3}, {1, 2}, {2, 3, 4}};
  for (const std::string& text : {
           fmt::format("{}{}{}", kHeader, kColumns, kRows),
           fmt::format("{}{}", kHeader, kColumns),
           fmt::format("{}1 0\n2 1\n2 3\n1 3\n3 0\n4 2 1\n2 3 0\n3 4 5", kHeader),
           fmt::format("3 5\n3 2\n3 2 3\n1 2 2 2 1\n{}{}", kRows, kColumns),
           fmt::format("\xEF\xBB\xBF# a\r\n\r\n5\t3 % b\r\n2,3\r\n1 2 2\r\n2 1.0 \r\n3 2 3\r{}\n{}\n", kColumns, kRows),
       }) {
    const Matrix matrix = ldpc::read_matrix(text, "H");
    EXPECT_EQ(matrix.columns, 5) << text;
    EXPECT_EQ(matrix.rows, rows) << text;
  }
}

TEST(LdpcFile, ShiftsCirculantsToTheRight) {
  const std::vector<Indices> rows = {{1, 6}, {2, 7}, {0, 8}, {5, 7}, {3, 8}, {4, 6}};
  for (const char* text : {"3 2 3\n1 -1 0\n-1 2 1\n", "2 3 3\n\n4 - 0\n- 2 1\n\n1 1 1\n"})
    EXPECT_EQ(ldpc::read_matrix(text, "H").rows, rows) << text;
}

TEST(LdpcFile, RefusesWithTheLineAndTheCause) {
  const auto after_header = [](const std::string& rest) { return kHeader + rest; };
  for (const auto& refusal : std::vector<std::pair<std::string, std::string>>{
           {"", "H, line 1: the file ends before"},
           {"# a\n5 three\n", "line 2: 'three' is not a whole number"},
           {"1 0 1 1\n", "line 1: a matrix starts with"},
           {"1000000 3\n", "line 1: a matrix has 1 to 262144 columns"},
           {"3 3\n1 1\n1 1 1 1\n", "line 3: the columns' weights should number 3"},
           {"3 2\n1 1\n1 3 1\n", "line 3: a column's weight is 0 to 2, not 3"},
           {after_header("1\n1 2\n"), "line 6: the file ends before column 3"},
           {after_header("1\n0 1\n"), "line 6: column 2 has weight 2, but lists 1"},
           {after_header("1\n2 2\n"), "line 6: column 2 lists row 2 twice"},
           {after_header("4\n"), "line 5: column 1 lists row 4, but rows run from 1 to 3"},
           {after_header(kColumns) + "1 2 4\n2 4\n", "line 11: row 2 disagrees"},
           {after_header(kColumns) + kRows + "7\n", "line 13: there is more"},
           {after_header("1 7\n"), "binary"},
           {"3 1 16\n1 3\n1 1 1\n3\n1 5\n1 9\n1 2\n1 5 2 9 3 2\n", "GF(16); only binary"},
           {"3 2 4\n0 1 2\n0 -2 1\n", "line 3: a shift is 0 or more"},
           {"3 2 5\n0 1 2\n0 1\n", "line 3: row 2 has 2 shifts, not 3"},
           {"3 1 4\n0 1 2\n0 1 1\n", "line 3: puncturing"},
           {"1 1 4\n0\n", "no bit for data"},
       })
    EXPECT_THAT([&] { from_text(refusal.first); }, IsRefusedNaming(refusal.second));
}

// Encoding any matrix.

TEST(LdpcEncoder, TakesKFromTheRank) {
  Matrix repeated = random_matrix(40, 101, 3), sparse = random_matrix(60, 70, 1);
  repeated.rows.push_back(repeated.rows[7]);
  sparse.columns += 2;
  // With columns of even weight the rows add up to zero.
  for (const Matrix& matrix : {repeated, sparse, random_matrix(150, 333, 4), random_matrix(200, 300, 40)}) {
    const Made<Code> code = from_text(alist_of(matrix));
    EXPECT_EQ(code->shape().k, matrix.columns - plain_rank(matrix));
    expect_codewords(*code, matrix, 70);
  }
}

TEST(LdpcEncoder, EncodesALongRandomMatrix) {
  const Matrix matrix = random_matrix(32400, 64800, 3);
  expect_codewords(*from_text(alist_of(matrix)), matrix, 3);
}

// The built-in construction.

TEST(LdpcConstruction, HasNoFourCyclesAndReadsBack) {
  for (const char* settings :
       {"n=256,rate=1/4", "n=256,rate=9/10", "n=301,rate=0.8", "n=700,rate=0.9", "n=2047,rate=1/2", "n=2048,rate=1/4",
        "n=2048,rate=2/3", "n=5001,rate=0.58", "n=6400,rate=0.9", "n=65536,rate=0.9"}) {
    SCOPED_TRACE(settings);
    const Made<Code> code = built_in(settings);
    const Matrix matrix = exported(*code);
    EXPECT_FALSE(has_four_cycle(matrix));
    expect_codewords(*code, matrix, 3);

    const Made<Code> again = from_text(alist_of(matrix));
    ASSERT_EQ(again->shape(), code->shape());
    const PlainBits info = random_bits(code->shape().k, 4), coded = encode_plain(*code, info);
    EXPECT_TRUE(part(coded, 0, info.size()) == info);
    EXPECT_TRUE(encode_plain(*again, info) == coded);
  }
}

TEST(LdpcConstruction, TakesARateAsAFractionOrADecimal) {
  EXPECT_EQ(built_in("n=1000,rate=2/3")->shape().k, 667);
  EXPECT_EQ(built_in("n=1000,rate=58%").spec, "ldpc:n=1000,rate=0.58,iterations=20,decoder=min-sum");
  for (const std::string rate : {"0.24", "10/11", "1/0", "half", "1/2/3", "-1/-2"})
    EXPECT_THAT([&] { built_in("rate=" + rate); }, IsRefusedNaming("1/4 to 9/10"));
  EXPECT_THAT([&] { from_text("3 1 1\n0 0 0\n", ",n=300"); }, IsRefusedNaming("either file, or n and rate"));
}

TEST(LdpcConstruction, DecodesCloseToCapacity) {
  // 0.7 dB above the limit for BPSK at rate 1/2, and 87% of the capacity of that BSC.
  for (const auto& [settings, channel] : {std::pair{"n=65536,decoder=sum-product,iterations=50", "awgn:0.887"},
                                          std::pair{"n=32768,rate=0.62", "bsc:0.05"}}) {
    const Made<Code> code = built_in(settings);
    const Sent sent(*code, channel, 30);
    EXPECT_EQ(sent.frame_errors(decode_plain(*code, sent.heard.llrs, sent.heard.unit).info), 0) << settings;
  }
}

// Decoding.

/// One code for each use of the decoder's lanes: many frames, a few long frames, and the columns of one.
std::vector<Made<Code>> each_kind(const std::string& settings) {
  return {built_in("n=301" + settings), from_text(alist_of(exported(*built_in("n=10001"))), settings),
          built_in("n=2501" + settings)};
}

/// Layered belief propagation in floating point. Returns the first `k` bits.
PlainBits propagate(const Matrix& matrix, std::vector<double> beliefs, std::size_t k, std::size_t iterations) {
  std::vector<std::vector<double>> messages;
  messages.reserve(matrix.rows.size());
  for (const Indices& row : matrix.rows) messages.emplace_back(row.size());
  const auto bias = [](double llr) {
    return std::copysign(std::clamp(std::tanh(std::abs(llr) / 2), 1e-9, 1 - 1e-9), llr);
  };
  for (; iterations > 0; --iterations) {
    for (std::size_t check = 0; check < matrix.rows.size(); ++check) {
      const Indices& row = matrix.rows[check];
      double product = 1;
      for (std::size_t at = 0; at < row.size(); ++at) product *= bias(beliefs[row[at]] -= messages[check][at]);
      for (std::size_t at = 0; at < row.size(); ++at)
        beliefs[row[at]] += messages[check][at] = 2 * std::atanh(product / bias(beliefs[row[at]]));
    }
  }
  PlainBits bits(k);
  for (std::size_t at = 0; at < k; ++at) bits[at] = beliefs[at] < 0 ? 1 : 0;
  return bits;
}

TEST(LdpcDecoder, LosesAsFewFramesAsFloatingPoint) {
  constexpr std::size_t kFrames = 800, kBits = 256;
  const Made<Code> code = built_in("n=256,iterations=8,decoder=sum-product");
  const Matrix matrix = exported(*code);
  const Sent sent(*code, "awgn:1.5", kFrames);
  const PlainBits decoded = decode_plain(*code, sent.heard.llrs, sent.heard.unit).info;
  double only_ours = 0, only_theirs = 0;
  for (std::size_t frame = 0; frame < kFrames; ++frame) {
    std::vector<double> llrs;
    for (const std::int16_t value : part(sent.heard.llrs, frame, kBits)) llrs.push_back(value * sent.heard.unit);
    const PlainBits truth = part(sent.info, frame, sent.k);
    const bool ours = part(decoded, frame, sent.k) != truth, theirs = propagate(matrix, llrs, sent.k, 8) != truth;
    only_ours += ours && !theirs ? 1 : 0;
    only_theirs += theirs && !ours ? 1 : 0;
  }
  // Between equal decoders, a frame that only one loses is either's by the toss of a coin.
  EXPECT_NEAR(only_ours, only_theirs, 5 * std::sqrt(only_ours + only_theirs));
  EXPECT_GT(sent.frame_errors(decoded), kFrames / 20);
}

TEST(LdpcDecoder, GivesOneChecksExactExtrinsicLlrs) {
  constexpr double kUnit = 1.0 / 12;  // Two units to each of the decoder's steps.
  const PlainLlrs llrs = {30, -16, 44};
  const Answers answers = step_plain(*from_text("3 1 1\n0 0 0\n", ",decoder=sum-product,iterations=1"), llrs, kUnit);
  for (std::size_t bit = 0; bit < 3; ++bit) {
    const double product = std::tanh(llrs[(bit + 1) % 3] * kUnit / 2) * std::tanh(llrs[(bit + 2) % 3] * kUnit / 2);
    // Two corrections are each rounded by half a step at most.
    EXPECT_NEAR(answers.extrinsic[bit], 2 * std::atanh(product) / kUnit, 2);
  }
}

TEST(LdpcDecoder, AnswersAlikeAloneSteppedAndOnEveryTarget) {
  for (const char* rule : {",iterations=7", ",iterations=7,decoder=sum-product"}) {
    for (const Made<Code>& code : each_kind(rule)) {
      SCOPED_TRACE(code.spec);
      const Shape shape = code->shape();
      const std::size_t frames = shape.n < 1000 ? 150 : 19;
      const Sent sent(*code, "awgn:1.6", frames);
      const PlainLlrs& llrs = sent.heard.llrs;
      const double unit = sent.heard.unit;
      const Answers stepped = step_plain(*code, llrs, unit), plain{stepped.info, stepped.flags};
      for (std::size_t frame = 0; frame < frames; frame += 6) {
        EXPECT_TRUE(step_plain(*code, part(llrs, frame, shape.n), unit) ==
                    (Answers{part(plain.info, frame, shape.k), part(plain.flags, frame, 1),
                             part(stepped.extrinsic, frame, shape.n)}));
      }
      on_every_target([&] {
        EXPECT_TRUE(decode_plain(*code, llrs, unit) == plain);
        EXPECT_TRUE(step_plain(*code, llrs, unit) == stepped);
      });
    }
  }
}

TEST(LdpcDecoder, AnswersAlikeForManyLongFramesAndForFew) {
  const Made<Code> code = from_text(alist_of(exported(*built_in("n=10240"))), ",iterations=9");
  constexpr std::size_t kFew = 35;
  const Shape shape = code->shape();
  const Sent sent(*code, "awgn:1.6", 2 * kFew);
  const Answers all = decode_plain(*code, sent.heard.llrs, sent.heard.unit);
  EXPECT_THAT(all.flags, testing::IsSupersetOf({0, 1}));
  for (std::size_t half = 0; half < 2; ++half) {
    EXPECT_TRUE(decode_plain(*code, part(sent.heard.llrs, half, kFew * shape.n), sent.heard.unit) ==
                (Answers{part(all.info, half, kFew * shape.k), part(all.flags, half, kFew)}));
  }
}

TEST(LdpcDecoder, FillsErasuresAndFlagsThoseThatRemain) {
  for (const Made<Code>& code : each_kind("")) {
    SCOPED_TRACE(code.spec);
    const Sent some(*code, "bec:0.25", 5), all(*code, "bec:1", 5);
    const Answers answers = step_plain(*code, some.heard.llrs, some.heard.unit);
    EXPECT_TRUE(answers.info == some.info);
    EXPECT_EQ(answers.flags, PlainBits(5));
    EXPECT_EQ(decode_plain(*code, all.heard.llrs, all.heard.unit).flags, PlainBits(5, 1));
    // The code never contradicts a bit, and an erased one is known through the code alone.
    for (std::size_t at = 0; at < some.coded.size(); ++at)
      ASSERT_GE(answers.extrinsic[at] * (some.coded[at] != 0 ? -1 : 1), some.heard.llrs[at] == 0 ? 1 : 0) << at;
  }
}

TEST(LdpcDecoder, HeedsLlrsThatAreRevisedBetweenSteps) {
  for (const Made<Code>& code : each_kind("")) {
    const Sent misleading(*code, "awgn:-3", 3), revised(*code, "awgn:5", 3);
    BitBuffer info, flags;
    Decoded out{info.take(revised.info.size()), pack(PlainBits(3), flags)};
    Buffer<std::int16_t> space;
    const std::span<std::int16_t> llrs = space.take(revised.coded.size());
    const auto decoder = code->make_stepped_decoder();
    decoder->start(3);
    std::ranges::copy(misleading.heard.llrs, llrs.begin());
    ASSERT_TRUE(decoder->step({llrs, misleading.heard.unit}, out, {}));
    std::ranges::copy(revised.heard.llrs, llrs.begin());
    for (bool more = true; more;) more = decoder->step({llrs, revised.heard.unit}, out, {});
    EXPECT_TRUE(unpack(out.info) == revised.info) << code.spec;
  }
}

}  // namespace
}  // namespace noisewire
