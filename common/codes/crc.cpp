#include "common/codes/crc.h"

#include "common/codes/crc_register.h"
#include "common/codes/error_counts.h"

namespace noisewire {
namespace {

class CrcEncoder final : public Encoder {
 public:
  CrcEncoder(const CrcRule& rule, std::size_t k) : crc_(rule), k_(k) {}

  void encode(ConstBits info, Bits coded) override {
    BitWriter writer(coded);
    for (std::size_t first = 0; first < info.size; first += k_)
      writer.put(crc_.check_of(info, first, k_, &writer), crc_.bits());
  }

 private:
  CrcRegister crc_;
  std::size_t k_;
};

class CrcDecoder final : public HardDecoder {
 public:
  CrcDecoder(const CrcRule& rule, std::size_t k) : crc_(rule), k_(k) {}

  void decode(ConstBits received, Decoded& out) override {
    BitWriter info(out.info), flags(out.flags);
    for (std::size_t first = 0; first < received.size; first += k_ + crc_.bits())
      flags.put(crc_.passes(received, first, k_, &info) ? 0 : 1, 1);
  }

 private:
  CrcRegister crc_;
  std::size_t k_;
};

class Crc final : public Code {
 public:
  Crc(const CrcRule& rule, std::size_t k) : rule_(rule), k_(k) {}

  Shape shape() const override { return {.k = k_, .n = k_ + rule_.bits}; }
  std::unique_ptr<Encoder> make_encoder() const override { return std::make_unique<CrcEncoder>(rule_, k_); }
  Decoder make_decoder() const override { return std::make_unique<CrcDecoder>(rule_, k_); }

  ExactRates exact_rates(const ChannelModel& channel, std::size_t spacing) const override {
    const auto errors = channel.exact_errors();
    if (!errors) return {};
    return {.ber = errors->error_rate(), .fer = chance_of_errors(spaced(*errors, spacing), k_, 1)};
  }

  std::vector<Convention> conventions() const override {
    return {{"polynomial", fmt::format("0x{:0{}X}, below x^{}", rule_.polynomial, rule_.bits / 4, rule_.bits)},
            {"register", rule_.inverted ? "starts as ones, and is sent inverted" : "starts as zeros"},
            {"bit order", "data, then check; each from its highest power of x down"}};
  }

 private:
  CrcRule rule_;
  std::size_t k_;
};

}  // namespace

CodeEntry crc_entry() {
  const Param bits = {.key = "bits",
                      .help = "check bits; 32c is Castagnoli's polynomial",
                      .kind = Param::kChoice,
                      .initial = "32",
                      .choices = {"8", "16", "24", "32", "32c"}};
  const Param k = {.key = "k", .help = "data bits in a frame", .initial = "1024", .min = 1, .max = 1 << 20};
  return {.about = {.name = "crc",
                    .help = "Adds a cyclic redundancy check, which flags damaged frames and corrects nothing.",
                    .example = "crc:bits=32,k=1024",
                    .params = {bits, k}},
          .make = [](Params& given, const CodeContext& /*context*/) {
            const CrcRule rule = given.choice("bits") == "32c" ? kCastagnoliCrc : standard_crc(given.count("bits"));
            return std::make_shared<Crc>(rule, given.count("k"));
          }};
}

}  // namespace noisewire
