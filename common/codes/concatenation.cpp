#include "common/codes/concatenation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/bits/bit_ops.h"
#include "common/bits/scan.h"
#include "common/noise/kernels.h"

namespace noisewire {
namespace {

/// How the outer code's bits fill the inner code's in one block.
struct Packing {
  /// The shortest block in which padding adds a hundredth at most.
  Packing(const Shape& outer_shape, const Shape& inner_shape) : outer(outer_shape), inner(inner_shape) {
    const std::size_t piece = outer.block_channel_bits(), room = inner.block_info_bits();
    for (outer_blocks = 1;; ++outer_blocks) {
      inner_blocks = divide_up(outer_blocks * piece, room);
      outer_blocks = inner_blocks * room / piece;
      if (100 * padding() <= payload()) break;
    }
  }

  std::size_t payload() const { return outer_blocks * outer.block_channel_bits(); }
  std::size_t padded() const { return inner_blocks * inner.block_info_bits(); }
  std::size_t padding() const { return padded() - payload(); }
  std::size_t outer_frames() const { return outer_blocks * outer.block_frames; }
  std::size_t inner_frames() const { return inner_blocks * inner.block_frames; }
  std::size_t channel_bits() const { return inner_blocks * inner.block_channel_bits(); }

  Shape outer, inner;
  std::size_t outer_blocks = 0, inner_blocks = 0;
};

class ChainEncoder final : public Encoder {
 public:
  ChainEncoder(const Code& outer, const Code& inner, const Packing& packing)
      : outer_(outer.make_encoder()), inner_(inner.make_encoder()), packing_(packing) {}

  void encode(ConstBits info, Bits coded) override {
    const std::size_t blocks = coded.size / packing_.channel_bits();
    const Bits payload = payload_.take(blocks * packing_.payload());
    outer_->encode(info, payload);
    inner_->encode(packing_.padding() == 0 ? payload : pad(payload, blocks), coded);
  }

 private:
  Bits pad(ConstBits payload, std::size_t blocks) {
    const Bits padded = padded_.take(blocks * packing_.padded());
    for (std::size_t block = 0; block < blocks; ++block) {
      const std::size_t first = block * packing_.padded();
      copy_bits(payload, block * packing_.payload(), packing_.payload(), padded, first);
      BitWriter zeros(padded, first + packing_.payload());
      for (std::size_t done = 0; done < packing_.padding(); done += kMaxFieldBits)
        zeros.put(0, std::min(kMaxFieldBits, packing_.padding() - done));
    }
    return padded;
  }

  std::unique_ptr<Encoder> outer_, inner_;
  Packing packing_;
  BitBuffer payload_, padded_;
};

/// Holds an inner decoder's answers, and runs the outer decoder on them.
class OuterStage {
 public:
  OuterStage(const Code& outer, const Packing& packing, bool erase)
      : decoder_(outer.make_decoder()), packing_(packing), erase_(erase) {}

  /// Room for the inner decoder's answers to these channel bits.
  Decoded& start(std::size_t channel_bits) {
    blocks_ = channel_bits / packing_.channel_bits();
    inner_ = {inner_info_.take(blocks_ * packing_.padded()), inner_flags_.take(blocks_ * packing_.inner_frames())};
    std::ranges::fill(inner_.flags.bytes(), 0);
    return inner_;
  }
  Decoded& inner() { return inner_; }

  void finish(Decoded& out) {
    const ConstBits payload = packing_.padding() == 0 ? inner_.info : unpad();
    if (const auto* hard = std::get_if<std::unique_ptr<HardDecoder>>(&decoder_)) {
      (*hard)->decode(payload, out);
    } else {
      std::get<std::unique_ptr<SoftDecoder>>(decoder_)->decode(weigh(payload), out);
    }
    // Results divide iterations by outer frames.
    out.iterations +=
        (inner_.iterations * packing_.outer_frames() + packing_.inner_frames() / 2) / packing_.inner_frames();
  }

 private:
  /// Nothing tells how often the inner decoder is wrong; this LLR stands for once in a hundred bits.
  static constexpr double kTrust = 4.6;

  Bits unpad() {
    const Bits payload = payload_.take(blocks_ * packing_.payload());
    for (std::size_t block = 0; block < blocks_; ++block)
      copy_bits(inner_.info, block * packing_.padded(), packing_.payload(), payload, block * packing_.payload());
    return payload;
  }

  Llrs weigh(ConstBits payload) {
    const std::span<std::int16_t> values = llrs_.take(payload.size);
    weigh_bits(payload, Llrs::kTypical, -Llrs::kTypical, values.data());
    if (erase_) erase_flagged(values);
    return {values, kTrust / Llrs::kTypical};
  }

  void erase_flagged(std::span<std::int16_t> values) const {
    const std::size_t k = packing_.inner.k, frames = packing_.inner_frames(), payload = packing_.payload();
    for_each_one(inner_.flags, [&](std::size_t frame) {
      const std::size_t first = std::min(frame % frames * k, payload);
      std::ranges::fill(values.subspan(frame / frames * payload + first, std::min(k, payload - first)), 0);
    });
  }

  Decoder decoder_;
  Packing packing_;
  bool erase_;
  std::size_t blocks_ = 0;
  Decoded inner_;
  BitBuffer inner_info_, inner_flags_, payload_;
  Buffer<std::int16_t> llrs_;
};

std::size_t uses_in(ConstBits received) { return received.size; }
std::size_t uses_in(Llrs received) { return received.values.size(); }

template <typename Input>
class ChainDecoder final : public DecoderOf<Input> {
 public:
  ChainDecoder(std::unique_ptr<DecoderOf<Input>> inner, OuterStage outer)
      : inner_(std::move(inner)), outer_(std::move(outer)) {}

  void decode(Input received, Decoded& out) override {
    inner_->decode(received, outer_.start(uses_in(received)));
    outer_.finish(out);
  }

 private:
  std::unique_ptr<DecoderOf<Input>> inner_;
  OuterStage outer_;
};

/// Steps the inner decoder, which alone hears the channel. The outer one starts afresh on each step's guesses.
class ChainStepper final : public SteppedDecoder {
 public:
  ChainStepper(std::unique_ptr<SteppedDecoder> inner, OuterStage outer, const Packing& packing)
      : inner_(std::move(inner)), outer_(std::move(outer)), packing_(packing) {}

  std::size_t preferred_blocks() const override { return divide_up(inner_->preferred_blocks(), packing_.inner_blocks); }
  void start(std::size_t blocks) override {
    inner_->start(blocks * packing_.inner_blocks);
    outer_.start(blocks * packing_.channel_bits());
    counted_ = 0;
  }
  bool step(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) override {
    const bool more = inner_->step(received, outer_.inner(), extrinsic);
    Decoded afresh{out.info, out.flags};
    std::ranges::fill(afresh.flags.bytes(), 0);
    outer_.finish(afresh);
    out.iterations += afresh.iterations - std::exchange(counted_, afresh.iterations);
    return more;
  }

 private:
  std::unique_ptr<SteppedDecoder> inner_;
  OuterStage outer_;
  Packing packing_;
  std::uint64_t counted_ = 0;  ///< The iterations that the last step reported, which the next replaces.
};

class Concatenation final : public Code {
 public:
  Concatenation(std::shared_ptr<const Code> outer, std::shared_ptr<const Code> inner, bool erase)
      : outer_(std::move(outer)), inner_(std::move(inner)), packing_(outer_->shape(), inner_->shape()), erase_(erase) {}

  Shape shape() const override {
    const std::size_t frames = packing_.outer_frames(), bits = packing_.channel_bits();
    return {.k = packing_.outer.k, .n = bits / frames, .block_frames = frames, .block_remainder = bits % frames};
  }

  std::unique_ptr<Encoder> make_encoder() const override {
    return std::make_unique<ChainEncoder>(*outer_, *inner_, packing_);
  }

  Decoder make_decoder() const override {
    const auto wrap = [&]<typename Input>(std::unique_ptr<DecoderOf<Input>> inner) -> Decoder {
      return std::make_unique<ChainDecoder<Input>>(std::move(inner), outer_stage());
    };
    return std::visit(wrap, inner_->make_decoder());
  }

  std::unique_ptr<SteppedDecoder> make_stepped_decoder() const override {
    std::unique_ptr<SteppedDecoder> inner = inner_->make_stepped_decoder();
    return inner ? std::make_unique<ChainStepper>(std::move(inner), outer_stage(), packing_) : nullptr;
  }

  std::vector<Convention> conventions() const override {
    std::vector<Convention> all = of_both(&Code::conventions, &Convention::label, ' ');
    all.push_back({"packing", fmt::format("{} outer bits, then {} zeros, fill {} inner frames", packing_.payload(),
                                          packing_.padding(), packing_.inner_frames())});
    all.push_back({"flagged frames", erase_ ? "erased, if the outer decoder is soft" : "passed on as best guesses"});
    return all;
  }
  std::vector<Export> exports() const override { return of_both(&Code::exports, &Export::name, '-'); }

 private:
  OuterStage outer_stage() const { return {*outer_, packing_, erase_}; }

  /// The outer code's items and then the inner's, with names that say whose they are.
  template <typename Item>
  std::vector<Item> of_both(std::vector<Item> (Code::*items)() const, std::string Item::* name, char joint) const {
    std::vector<Item> all;
    for (const auto& [side, code] : {std::pair{"outer", outer_.get()}, {"inner", inner_.get()}}) {
      for (Item& item : (code->*items)()) {
        item.*name = fmt::format("{}{}{}", side, joint, item.*name);
        all.push_back(std::move(item));
      }
    }
    return all;
  }

  std::shared_ptr<const Code> outer_, inner_;
  Packing packing_;
  bool erase_;
};

}  // namespace

std::shared_ptr<const Code> concatenate(std::shared_ptr<const Code> outer, std::shared_ptr<const Code> inner,
                                        bool erase) {
  return std::make_shared<Concatenation>(std::move(outer), std::move(inner), erase);
}

bool erasing_helps(std::size_t symbol_bits, const Shape& inner, const ChannelModel* channel) {
  // An erasure costs half as much as an error, so it pays if most symbols of a flagged frame are wrong. They are if
  // the frame fits in one symbol, or if the bursts that spoil it tend to cover it.
  if (inner.k <= symbol_bits) return true;
  if (channel == nullptr || inner.block_frames > 1) return false;
  const ErrorChain errors = channel->error_chain();
  if (errors.memoryless()) return false;
  const auto n = static_cast<double>(inner.n);
  const double struck = errors.bad_share() * (1 + n * errors.to_good), stray = n * errors.good;
  const double covered = errors.bad_share() / (struck + stray);
  return covered * (1 - std::pow(1 - errors.bad, symbol_bits)) > 0.5;
}

}  // namespace noisewire
