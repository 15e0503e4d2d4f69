#include "common/codes/turbo/turbo.h"

#include "common/codes/export_formats.h"
#include "common/codes/turbo/decoder.h"
#include "common/codes/turbo/encoder.h"
#include "common/support/lazy.h"

namespace noisewire {
namespace {

class Turbo final : public Code {
 public:
  Turbo(std::size_t k, std::size_t sent_per_step, const turbo::DecoderSettings& settings)
      : shape_{.k = k, .n = turbo::channel_bits(k, sent_per_step)},
        settings_(settings),
        layout_([=] { return turbo::Layout(k, sent_per_step); }) {}

  Shape shape() const override { return shape_; }
  std::unique_ptr<Encoder> make_encoder() const override { return turbo::make_encoder(*layout_); }
  Decoder make_decoder() const override { return turbo::make_decoder(*layout_, settings_); }
  std::unique_ptr<SteppedDecoder> make_stepped_decoder() const override {
    return turbo::make_stepped_decoder(*layout_, settings_);
  }

  std::vector<Convention> conventions() const override {
    const bool punctured = shape_.n < 3 * shape_.k;
    return {{"polynomials", "feedback 13 and parity 15 in octal, with the current input in the highest bit"},
            {"bit order",
             punctured ? "x, z for even inputs and x, z' for odd ones, counted from 0" : "x, z, z' for each input"},
            {"tail", "three (x, z) pairs for each encoder, never punctured"},
            {"permutation", "LTE's at LTE's sizes; otherwise a spread one that depends on k alone"}};
  }

  std::vector<Export> exports() const override {
    return {{"permutation", "for each step of the second encoder, the information bit it takes, from 0; one a line",
             [this] { return format_indices(turbo::permutation(shape_.k)); }}};
  }

 private:
  Shape shape_;
  turbo::DecoderSettings settings_;
  Lazy<turbo::Layout> layout_;
};

std::shared_ptr<const Code> make_turbo(Params& given, const CodeContext& /*context*/) {
  const turbo::DecoderSettings settings{.iterations = given.count("iterations"),
                                        .stops_early = given.choice("stop") == "early",
                                        .log_map = given.choice("decoder") == "log-map"};
  return std::make_shared<Turbo>(given.count("k"), given.choice("rate") == "1/2" ? 2 : 3, settings);
}

}  // namespace

CodeEntry turbo_entry() {
  return {.about = {.name = "turbo",
                    .help = "LTE's turbo code, at any length. Long frames come within 1 dB of capacity.",
                    .example = "turbo:k=1024",
                    .params = {{.key = "k",
                                .help = "information bits in a frame",
                                .initial = "6144",
                                .min = turbo::kMinInfoBits,
                                .max = turbo::kMaxInfoBits},
                               {.key = "iterations",
                                .help = "the most times that the two decoders take turns",
                                .initial = "8",
                                .min = 1,
                                .max = 1000},
                               {.key = "rate",
                                .help = "1/2 sends every other parity bit",
                                .kind = Param::kChoice,
                                .initial = "1/3",
                                .choices = {"1/3", "1/2"}},
                               {.key = "stop",
                                .help = "whether a frame stops once it has converged",
                                .kind = Param::kChoice,
                                .initial = "early",
                                .choices = {"early", "never"}},
                               {.key = "decoder",
                                .help = "log-map is slower, and makes fewer errors",
                                .kind = Param::kChoice,
                                .initial = "max-log-map",
                                .choices = {"max-log-map", "log-map"}}}},
          .make = make_turbo};
}

}  // namespace noisewire
