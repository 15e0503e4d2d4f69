#include "common/codes/algebraic/algebraic.h"

#include "common/codes/algebraic/rates.h"
#include "common/codes/algebraic/settings.h"
#include "common/codes/algebraic/short_frames.h"

namespace noisewire {
namespace {

using algebraic::Design;
using algebraic::Family;
using algebraic::WordDecoding;
using algebraic::WordEncoding;

/// As in "x^4 + x + 1".
std::string written_out(std::uint32_t polynomial) {
  std::string text;
  for (std::size_t power = algebraic::kMaxDegree; power > 0; --power)
    if ((polynomial >> power & 1) != 0) text += power > 1 ? fmt::format("x^{} + ", power) : "x + ";
  return text + "1";
}

class AlgebraicCode final : public Code {
 public:
  AlgebraicCode(const Design& design, bool with_erasures) : tables_(design), with_erasures_(with_erasures) {}

  Shape shape() const override { return tables_.design.shape(); }
  std::size_t symbol_bits() const override { return tables_.design.symbol_bits; }
  std::unique_ptr<Encoder> make_encoder() const override {
    if (WordEncoding::suits(tables_.design)) return make_word_encoder(*word_encoding_);
    return algebraic::make_encoder(tables_);
  }
  Decoder make_decoder() const override {
    if (with_erasures_) return make_erasure_decoder(tables_);
    if (WordDecoding::suits(tables_.design)) return make_word_decoder(*word_decoding_);
    return make_error_decoder(tables_);
  }

  ExactRates exact_rates(const ChannelModel& channel, std::size_t spacing) const override {
    const auto errors = channel.exact_errors();
    if (!errors) return {};
    if (!with_erasures_) return rates_with_errors(tables_, *errors, spacing);
    const auto erasures = channel.erasure_chain();
    return erasures ? rates_with_erasures(tables_.design, *erasures, spacing) : ExactRates{};
  }

  std::vector<Convention> conventions() const override {
    const Design& design = tables_.design;
    const std::string symbols = design.binary() ? "bits" : "symbols";
    std::vector<Convention> all = {
        {"field", fmt::format("GF(2^{}), with alpha a root of {}", design.degree(), written_out(design.polynomial))},
        {"roots", fmt::format("alpha^{} to alpha^{}{}", design.first_root, design.first_root + design.roots - 1,
                              design.binary() ? ", and their conjugates" : "")},
        {"layout", fmt::format("{} {} of data, then {} of parity, from the highest power of x down", design.k, symbols,
                               design.n - design.k)}};
    if (!design.binary())
      all.push_back({"bit order", fmt::format("{} bits in a symbol, the most significant first", design.degree())});
    if (design.n < design.order()) {
      all.push_back({"shortening", fmt::format("the first {} {} of data are zero, and not sent",
                                               design.order() - design.n, symbols)});
    }
    all.push_back({"decoding", fmt::format("mends e wrong and f erased {} if 2e + f <= {}; a flagged frame keeps its "
                                           "data as it arrived",
                                           symbols, design.roots)});
    return all;
  }

  std::vector<Export> exports() const override {
    return {{"generator", "the generator polynomial's coefficients from the highest power down, one a line",
             [this] { return generator_text(); }}};
  }

 private:
  std::string generator_text() const {
    std::string text = "1\n";
    for (const algebraic::Element symbol : generator(tables_.design, *tables_.field)) {
      std::uint32_t value = 0;
      for (std::size_t bit = 0; bit < symbol_bits(); ++bit) value = 2 * value + (symbol >> bit & 1);
      text += fmt::format("{}\n", value);
    }
    return text;
  }

  algebraic::Tables tables_;
  bool with_erasures_;
  Lazy<WordEncoding> word_encoding_{[this] { return WordEncoding(tables_); }};
  Lazy<WordDecoding> word_decoding_{[this] { return WordDecoding(tables_, *word_encoding_); }};
};

bool takes_erasures(Params& given, const CodeContext& context) {
  if (context.source != CodeContext::kChannel) {
    given.default_to("decoder", context.source == CodeContext::kInnerErasures ? "erasures" : "hard");
  } else if (context.channel != nullptr) {
    given.default_to("decoder", context.channel->output() == Observations::kErasableBits ? "erasures" : "hard");
  }
  return given.has("decoder") && given.choice("decoder") == "erasures";
}

CodeEntry entry_of(Family family, Described about) {
  about.params = design_params(family);
  about.params.push_back(
      {.key = "decoder",
       .help = "hard: corrects errors; erasures: fills erasures too, the default where there are any",
       .kind = Param::kChoice,
       .choices = {"hard", "erasures"}});
  return {.about = std::move(about), .make = [family](Params& given, const CodeContext& context) {
            const Design design = chosen_design(family, given);
            return std::make_shared<AlgebraicCode>(design, takes_erasures(given, context));
          }};
}

}  // namespace

CodeEntry bch_entry() {
  return entry_of(Family::kBch, {.name = "bch",
                                 .help = "Corrects any t flips in a frame, by algebra. Used in flash memory.",
                                 .example = "bch:n=255,k=131"});
}

CodeEntry reed_solomon_entry() {
  return entry_of(Family::kReedSolomon,
                  {.name = "rs",
                   .help = "Reed-Solomon. Corrects any t symbols of m bits in a frame, so it suits short bursts.",
                   .example = "rs:n=255,k=223"});
}

}  // namespace noisewire
