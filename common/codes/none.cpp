#include "common/codes/none.h"

#include <algorithm>

namespace noisewire {
namespace {

class Copier final : public Encoder, public HardDecoder {
 public:
  void encode(ConstBits info, Bits coded) override { std::ranges::copy(info.bytes(), coded.data); }
  void decode(ConstBits received, Decoded& out) override { encode(received, out.info); }
};

class Uncoded final : public Code {
 public:
  Shape shape() const override { return {}; }
  std::unique_ptr<Encoder> make_encoder() const override { return std::make_unique<Copier>(); }
  Decoder make_decoder() const override { return std::make_unique<Copier>(); }
  ExactRates exact_rates(const ChannelModel& channel, std::size_t /*spacing*/) const override {
    if (channel.basis() != Basis::kFormula) return {};
    const double rate = channel.error_chain().error_rate();
    return {.ber = rate, .fer = rate};
  }
};

}  // namespace

CodeEntry none_entry() {
  return {.about = {.name = "none", .help = "Sends each bit as it is.", .example = "none"},
          .make = [](Params& /*given*/, const CodeContext& /*context*/) { return std::make_shared<Uncoded>(); }};
}

}  // namespace noisewire
