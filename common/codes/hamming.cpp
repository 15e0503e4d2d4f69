#include "common/codes/hamming.h"

#include "common/codes/drop_rates.h"
#include "common/codes/dual_decoder.h"
#include "common/codes/erasure_rates.h"
#include "common/codes/export_formats.h"
#include "common/codes/hamming_hard.h"
#include "common/codes/hamming_rates.h"

namespace noisewire {
namespace {

class Hamming final : public SmallCode {
 public:
  Hamming(HammingLayout layout, Rule rule) : SmallCode({.k = layout.k(), .n = layout.n()}, rule), layout_(layout) {}

  void encode(ConstBits info, Bits coded, Slicer& slicer) const override {
    if (layout_.m > kMaxShortHammingChecks) return encode_long_hamming(layout_, info, coded);
    encode_short_hamming(layout_, info, coded, slicer);
  }

  void decode_hard(ConstBits received, Decoded& out, Slicer& slicer) const override {
    if (layout_.m > kMaxShortHammingChecks) return decode_long_hamming(layout_, received, out);
    decode_short_hamming(layout_, received, out, slicer);
  }

  std::vector<Convention> conventions() const override {
    return {{"bit order",
             fmt::format("data, then {} checks{}", layout_.m, layout_.extended ? ", then overall even parity" : "")},
            {"labels", "5, 3, 7, 6, then from 9 up without powers of two, for data; 1, 2, 4 and so on for checks"},
            {"minimum distance", layout_.extended ? "4" : "3"}};
  }

  std::vector<Export> exports() const override {
    return {{"matrix", "the parity-check matrix, as an alist", [this] { return format_alist(layout_.n(), checks()); }}};
  }

 private:
  std::vector<std::vector<std::uint32_t>> checks() const {
    const std::vector<std::uint32_t> columns = layout_.columns();
    std::vector<std::vector<std::uint32_t>> rows(layout_.n() - layout_.k());
    for (std::uint32_t column = 0; column < columns.size(); ++column)
      for (std::uint32_t ones = columns[column]; ones != 0; ones &= ones - 1)
        rows[std::countr_zero(ones)].push_back(column);
    return rows;
  }

  std::unique_ptr<BayesDecoder> make_bayes_decoder() const override {
    return make_dual_decoder(*this, layout_.columns());
  }

  ExactRates hard_rates(const ErrorChain& errors) const override { return hamming_hard_rates(layout_, errors); }
  ExactRates bayes_rates_on_bsc(const ErrorChain& errors) const override {
    return hamming_bayes_rates(layout_, errors);
  }
  ExactRates bayes_rates_on_erasures(const ErrorChain& erasures) const override {
    return hamming_erasure_rates(layout_, erasures);
  }
  ExactRates rates_on_drops(const ChannelModel& channel, Rule /*rule*/) const override {
    return enumerated_drop_rates(*this, channel);
  }

  HammingLayout layout_;
};

HammingLayout chosen_layout(Params& given) {
  const std::size_t n = given.count("n"), below = std::bit_floor(n + 1);
  if (n > below) {
    throw BadInput(
        "hamming: n cannot be {}; it is 2^m - 1, or 2^m for the extended code, and the nearest are {} and {}", n, below,
        2 * below - 1);
  }
  const HammingLayout layout = {.m = static_cast<std::size_t>(std::countr_zero(below)), .extended = n == below};
  if (given.has("k") && given.count("k") != layout.k())
    throw BadInput("hamming: k cannot be {}; with n = {} it is {}", given.count("k"), n, layout.k());
  given.drop("k");
  return layout;
}

}  // namespace

CodeEntry hamming_entry() {
  const Param n = {.key = "n",
                   .help = "bits in a frame: 2^m - 1, or 2^m for the extended code",
                   .initial = "7",
                   .min = 7,
                   .max = 65536};
  const Param k = {.key = "k",
                   .help = "data bits in a frame, which follow from n",
                   .min = 1,
                   .max = 65536,
                   .second_positional = true};
  return {.about = {.name = "hamming",
                    .help = "Corrects one flip in a frame. The extended code also flags two.",
                    .example = "hamming:n=7",
                    .params = {n, k, decoder_param()}},
          .make = [](Params& given, const CodeContext& context) {
            return std::make_shared<Hamming>(chosen_layout(given), chosen_rule(given, context));
          }};
}

}  // namespace noisewire
