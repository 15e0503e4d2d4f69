#include "common/codes/ldpc/ldpc.h"

#include <algorithm>
#include <cmath>

#include "common/codes/export_formats.h"
#include "common/codes/ldpc/construction.h"
#include "common/codes/ldpc/decoder.h"
#include "common/codes/ldpc/encoder.h"
#include "common/codes/ldpc/matrix_file.h"
#include "common/spec/numbers.h"
#include "common/support/lazy.h"
#include "common/support/memo.h"

namespace noisewire {
namespace {

/// All that codes with the same matrix share.
struct Tables {
  explicit Tables(std::function<ldpc::Layout()> build) : layout(std::move(build)), graphs(layout) {}

  Lazy<ldpc::Layout> layout;
  ldpc::Graphs graphs;
};

/// A run makes its code many times over, and again at each point of a sweep, so the last few matrices are kept.
std::shared_ptr<const Tables> tables_for(const std::string& identity, std::function<ldpc::Layout()> build) {
  static Memo<std::string, Tables, 8> recent;
  return recent.get(identity, [&] { return std::move(build); });
}

class Ldpc final : public Code {
 public:
  Ldpc(const Shape& shape, std::shared_ptr<const Tables> tables, const ldpc::DecoderSettings& settings)
      : shape_(shape), tables_(std::move(tables)), settings_(settings) {}

  Shape shape() const override { return shape_; }
  std::unique_ptr<Encoder> make_encoder() const override { return ldpc::make_encoder(*tables_->layout); }
  Decoder make_decoder() const override { return ldpc::make_decoder(tables_->graphs, settings_); }
  std::unique_ptr<SteppedDecoder> make_stepped_decoder() const override {
    return ldpc::make_stepped_decoder(tables_->graphs, settings_);
  }

  std::vector<Convention> conventions() const override {
    const bool data_first = tables_->layout->info_places().back() < shape_.k;
    return {{"bit order", fmt::format("the matrix's columns; the data are {}",
                                      data_first ? "the first k" : "those in the export 'information'")},
            {"schedule", "layered, a row at a time in the matrix's order, with 8-bit LLRs"},
            {"checks", settings_.rule == ldpc::Rule::kMinSum
                           ? "min-sum, corrected for the second least magnitude and by an offset"
                           : "sum-product, with ln(1 + e^-x) from a table"},
            {"stopping", "once every check holds and no bit is undecided; otherwise the frame is flagged"}};
  }

  std::vector<Export> exports() const override {
    return {{"matrix", "the parity-check matrix, as an alist",
             [this] { return format_alist(shape_.n, tables_->layout->sent_matrix().rows); }},
            {"information", "the columns that carry the data, counted from 0, one a line",
             [this] { return format_indices(tables_->layout->info_places()); }}};
  }

 private:
  Shape shape_;
  std::shared_ptr<const Tables> tables_;
  ldpc::DecoderSettings settings_;
};

/// Reads a fraction or a decimal, and gives it its one spelling.
double read_rate(Params& given) {
  const std::string typed = normal_name(given.choice("rate"));
  const auto fraction = parse_fraction(typed);
  const double rate = fraction ? fraction->value() : 0;
  if (rate < ldpc::kMinBuiltInRate || rate > ldpc::kMaxBuiltInRate)
    throw BadInput("ldpc: rate cannot be '{}'; it is a fraction or a decimal from 1/4 to 9/10", given.choice("rate"));
  given.respell("rate",
                format_real(fraction->above) + (fraction->below != 1 ? "/" + format_real(fraction->below) : ""));
  return rate;
}

std::shared_ptr<const Code> make_built_in(Params& given, const ldpc::DecoderSettings& settings) {
  given.default_to("n", "8192");
  given.default_to("rate", "1/2");
  const std::size_t n = given.count("n");
  const Shape shape{.k = static_cast<std::size_t>(std::lround(tidy_decimal(read_rate(given) * n))), .n = n};
  return std::make_shared<Ldpc>(
      shape, tables_for(fmt::format("{}/{}", shape.k, n), [=] { return ldpc::construct(shape); }), settings);
}

std::shared_ptr<const Code> make_from_file(const Params& given, const ldpc::DecoderSettings& settings) {
  if (given.has("n") || given.has("rate"))
    throw BadInput("ldpc: a file's matrix sets n and the rate; give either file, or n and rate");
  const std::shared_ptr<const Attachment> file = given.file("file");
  const std::string& path = given.choice("file");
  auto tables = tables_for(file->digest + path, [=] { return ldpc::Layout(ldpc::read_matrix(file->text, path)); });
  const Shape shape = tables->layout->shape;
  if (shape.k == 0) throw BadInput("{}: the matrix has rank {}, which leaves no bit for data", path, shape.n);
  return std::make_shared<Ldpc>(shape, std::move(tables), settings);
}

std::shared_ptr<const Code> make_ldpc(Params& given, const CodeContext& /*context*/) {
  const ldpc::DecoderSettings settings{
      .iterations = given.count("iterations"),
      .rule = given.choice("decoder") == "min-sum" ? ldpc::Rule::kMinSum : ldpc::Rule::kSumProduct};
  return given.has("file") ? make_from_file(given, settings) : make_built_in(given, settings);
}

}  // namespace

CodeEntry ldpc_entry() {
  return {.about = {.name = "ldpc",
                    .help = "A low-density parity-check code: built in at any length and rate, or your own matrix.",
                    .example = "ldpc:n=1024,rate=1/2",
                    .params = {{.key = "n",
                                .help = "channel bits in a frame; 8192 unless a file is given",
                                .min = ldpc::kMinBuiltInBits,
                                .max = ldpc::kMaxBuiltInBits},
                               {.key = "rate",
                                .help = "a fraction or a decimal from 1/4 to 9/10; 1/2 unless a file is given",
                                .kind = Param::kText},
                               {.key = "file",
                                .help = "a parity-check matrix, as an alist or a quasi-cyclic table",
                                .kind = Param::kFile},
                               {.key = "iterations",
                                .help = "the most passes over the checks",
                                .initial = "20",
                                .min = 1,
                                .max = 1000},
                               {.key = "decoder",
                                .help = "sum-product is slower, and makes fewer errors",
                                .kind = Param::kChoice,
                                .initial = "min-sum",
                                .choices = {"min-sum", "sum-product"}}}},
          .make = make_ldpc};
}

}  // namespace noisewire
