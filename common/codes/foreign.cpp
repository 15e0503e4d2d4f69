#include "common/codes/foreign.h"

#include <algorithm>

#include "common/bits/bit_ops.h"

namespace noisewire {
namespace {

class ForeignEncoder final : public Encoder {
 public:
  explicit ForeignEncoder(PlainEncode encode) : encode_(std::move(encode)) {}

  void encode(ConstBits info, Bits coded) override {
    const auto plain_info = info_.take(info.size), plain_coded = coded_.take(coded.size);
    unpack_bits(info, plain_info);
    encode_(plain_info, plain_coded);
    pack_bits(plain_coded, coded);
  }

 private:
  PlainEncode encode_;
  Buffer<std::uint8_t> info_, coded_;
};

class ForeignDecoder final : public SoftDecoder {
 public:
  explicit ForeignDecoder(PlainDecode decode) : decode_(std::move(decode)) {}

  void decode(Llrs received, Decoded& out) override {
    const auto llrs = llrs_.take(received.values.size());
    received.to_nats(llrs);
    const auto info = info_.take(out.info.size), flags = flags_.take(out.flags.size);
    std::ranges::fill(flags, 0);
    decode_(llrs, info, flags);
    pack_bits(info, out.info);
    pack_bits(flags, out.flags);
  }

 private:
  PlainDecode decode_;
  Buffer<float> llrs_;
  Buffer<std::uint8_t> info_, flags_;
};

class ForeignCode final : public Code {
 public:
  ForeignCode(const Shape& shape, std::shared_ptr<const Code> base, ForeignParts parts)
      : shape_(shape), base_(std::move(base)), parts_(std::move(parts)) {}

  Shape shape() const override { return shape_; }
  std::size_t symbol_bits() const override { return base_ ? base_->symbol_bits() : 1; }

  std::unique_ptr<Encoder> make_encoder() const override {
    if (parts_.make_encode) return std::make_unique<ForeignEncoder>(parts_.make_encode());
    if (!base_) throw BadInput("a custom code needs --encoder-command, given to run or to the sender");
    return base_->make_encoder();
  }

  Decoder make_decoder() const override {
    if (!parts_.make_decode) throw BadInput("this code needs --decoder-command, given to run or to the receiver");
    return std::make_unique<ForeignDecoder>(parts_.make_decode());
  }

 private:
  Shape shape_;
  std::shared_ptr<const Code> base_;
  ForeignParts parts_;
};

}  // namespace

std::shared_ptr<const Code> make_foreign_code(const Shape& shape, std::shared_ptr<const Code> base,
                                              ForeignParts parts) {
  return std::make_shared<ForeignCode>(shape, std::move(base), std::move(parts));
}

CodeEntry custom_entry() {
  constexpr double kLongest = 1 << 24;
  return {.about = {.name = "custom",
                    .help = "Your own code, which --encoder-command and --decoder-command carry out.",
                    .example = "custom:n=3,k=1",
                    .params = {{.key = "n", .help = "channel bits in a frame", .min = 1, .max = kLongest},
                               {.key = "k",
                                .help = "information bits in a frame",
                                .min = 1,
                                .max = kLongest,
                                .second_positional = true}}},
          .needs_program = true,
          .make = [](Params& given, const CodeContext& /*context*/) {
            const Shape shape{.k = given.count("k"), .n = given.count("n")};
            if (shape.k > shape.n) throw BadInput("custom: k cannot be {}; the most is n, {}", shape.k, shape.n);
            return make_foreign_code(shape, nullptr, {});
          }};
}

CodeEntry external_entry() {
  return {
      .about = {.name = "external",
                .help = "Marks the code before it as decoded by --decoder-command, which adds it by itself.",
                .example = "hamming:7+external:name=mine",
                .params = {{.key = "name", .help = "tells this decoder's results from others'", .kind = Param::kText}}},
      .follows = true,
      .needs_program = true,
      .make = [](Params& /*given*/, const CodeContext& context) {
        return make_foreign_code(context.outer->shape(), context.outer, {});
      }};
}

}  // namespace noisewire
