#pragma once

#include "common/bits/slicer.h"
#include "common/codes/catalogue.h"

namespace noisewire {

/// Finds the most probable value of each bit. One pass gives the final answer.
class BayesDecoder : public SoftDecoder {
 public:
  /// Also fills `extrinsic`, unless it is empty, as `SteppedDecoder::step` does.
  virtual void infer(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) = 0;

  void decode(Llrs received, Decoded& out) final { infer(received, out, {}); }
};

/// What parity, repetition and Hamming codes share: a choice between two decoders, and no scratch space but a slicer.
class SmallCode : public Code {
 public:
  enum Rule { kHard, kBayes };

  SmallCode(Shape shape, Rule rule) : shape_(shape), rule_(rule) {}

  Shape shape() const final { return shape_; }
  std::unique_ptr<Encoder> make_encoder() const final;
  Decoder make_decoder() const final;
  std::unique_ptr<SteppedDecoder> make_stepped_decoder() const final;
  ExactRates exact_rates(const ChannelModel& channel, std::size_t spacing) const final;

  virtual void encode(ConstBits info, Bits coded, Slicer& slicer) const = 0;
  virtual void decode_hard(ConstBits received, Decoded& out, Slicer& slicer) const = 0;

 private:
  virtual std::unique_ptr<BayesDecoder> make_bayes_decoder() const = 0;

  /// `errors` steps from one bit of a frame to the next.
  virtual ExactRates hard_rates(const ErrorChain& errors) const = 0;
  /// When all bits are equally reliable, Bayes' rule mostly decides as the hard decoder does.
  virtual ExactRates bayes_rates_on_bsc(const ErrorChain& errors) const { return hard_rates(errors); }
  virtual ExactRates bayes_rates_on_awgn(const GaussianLaw& /*law*/) const { return {}; }
  virtual ExactRates bayes_rates_on_fades(double /*snr*/) const { return {}; }
  virtual ExactRates bayes_rates_on_erasures(const ErrorChain& erasures) const = 0;
  /// Under either rule, on the Z channel.
  virtual ExactRates rates_on_drops(const ChannelModel& channel, Rule rule) const = 0;

  Shape shape_;
  Rule rule_;
};

/// The `decoder` key of a small code.
Param decoder_param();

/// Reads that key, whose default suits what the channel puts out.
SmallCode::Rule chosen_rule(Params& given, const CodeContext& context);

}  // namespace noisewire
