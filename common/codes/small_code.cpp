#include "common/codes/small_code.h"

#include <algorithm>

#include "common/codes/error_counts.h"

namespace noisewire {
namespace {

class SmallEncoder final : public Encoder {
 public:
  explicit SmallEncoder(const SmallCode& code) : code_(&code) {}
  void encode(ConstBits info, Bits coded) override { code_->encode(info, coded, slicer_); }

 private:
  const SmallCode* code_;
  Slicer slicer_;
};

class SmallHardDecoder final : public HardDecoder {
 public:
  explicit SmallHardDecoder(const SmallCode& code) : code_(&code) {}
  void decode(ConstBits received, Decoded& out) override { code_->decode_hard(received, out, slicer_); }

 private:
  const SmallCode* code_;
  Slicer slicer_;
};

/// Decodes afresh at each step, which gains only if the caller has revised the LLRs.
class SteppedBayes final : public SteppedDecoder {
 public:
  SteppedBayes(std::unique_ptr<BayesDecoder> decoder, std::size_t n) : decoder_(std::move(decoder)), n_(n) {}

  std::size_t preferred_blocks() const override { return 8 * divide_up(kPreferredBits, 8 * n_); }
  void start(std::size_t /*blocks*/) override { steps_ = 0; }
  bool step(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) override {
    std::ranges::fill(out.flags.bytes(), 0);
    decoder_->infer(received, out, extrinsic);
    return ++steps_ < kSteps;
  }
  bool advance(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) override {
    return step(received, out, steps_ + 1 < kSteps ? extrinsic : std::span<std::int16_t>());
  }

 private:
  static constexpr std::size_t kSteps = 4, kPreferredBits = std::size_t{1} << 15;

  std::unique_ptr<BayesDecoder> decoder_;
  std::size_t n_, steps_ = 0;
};

}  // namespace

std::unique_ptr<Encoder> SmallCode::make_encoder() const { return std::make_unique<SmallEncoder>(*this); }

Decoder SmallCode::make_decoder() const {
  if (rule_ == kBayes) return make_bayes_decoder();
  return std::make_unique<SmallHardDecoder>(*this);
}

std::unique_ptr<SteppedDecoder> SmallCode::make_stepped_decoder() const {
  return rule_ == kBayes ? std::make_unique<SteppedBayes>(make_bayes_decoder(), shape_.n) : nullptr;
}

ExactRates SmallCode::exact_rates(const ChannelModel& channel, std::size_t spacing) const {
  if (channel.drop_chance()) return rates_on_drops(channel, rule_);
  const auto errors = channel.exact_errors();
  if (!errors) return {};
  if (rule_ == kHard) return hard_rates(spaced(*errors, spacing));
  if (const auto law = channel.gaussian_law()) return bayes_rates_on_awgn(*law);
  if (const auto snr = channel.fading_snr()) return bayes_rates_on_fades(*snr);
  if (const auto erasures = channel.erasure_chain()) return bayes_rates_on_erasures(spaced(*erasures, spacing));
  // On a channel with memory the receiver also infers the channel's state, and no formula follows that.
  if (channel.output() == Observations::kBits && errors->memoryless()) return bayes_rates_on_bsc(*errors);
  return {};
}

Param decoder_param() {
  return {.key = "decoder",
          .help = "hard: by majority or syndrome, the default where bits flip; bayes: the likeliest value of each bit",
          .kind = Param::kChoice,
          .choices = {"hard", "bayes"}};
}

SmallCode::Rule chosen_rule(Params& given, const CodeContext& context) {
  if (const ChannelModel* channel = context.channel) {
    const bool only_flips =
        channel->output() == Observations::kBits && !channel->drop_chance() && channel->basis() != Basis::kMeasured;
    const bool gets_bits =
        context.source == CodeContext::kChannel ? only_flips : context.source == CodeContext::kInnerBits;
    given.default_to("decoder", gets_bits ? "hard" : "bayes");
  }
  return given.has("decoder") && given.choice("decoder") == "bayes" ? SmallCode::kBayes : SmallCode::kHard;
}

}  // namespace noisewire
