#include "common/codes/interleave.h"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "common/codes/export_formats.h"
#include "common/codes/reordering.h"

namespace noisewire {
namespace {

/// Reorders bits or LLRs into space of its own.
class Reorderer {
 public:
  explicit Reorderer(const Reordering& order) : order_(&order) {}

  ConstBits operator()(ConstBits in) {
    const Bits out = bits_.take(in.size);
    order_->apply(in, out, slicer_);
    return out;
  }

  Llrs operator()(Llrs in) {
    const std::span<std::int16_t> out = values_.take(in.values.size());
    order_->apply(in.values, out);
    return {out, in.unit};
  }

 private:
  const Reordering* order_;
  Slicer slicer_;
  BitBuffer bits_;
  Buffer<std::int16_t> values_;
};

class InterleavingEncoder final : public Encoder {
 public:
  InterleavingEncoder(std::unique_ptr<Encoder> outer, const Reordering& forward)
      : outer_(std::move(outer)), forward_(&forward) {}

  void encode(ConstBits info, Bits coded) override {
    const Bits frames = frames_.take(coded.size);
    outer_->encode(info, frames);
    forward_->apply(frames, coded, slicer_);
  }

 private:
  std::unique_ptr<Encoder> outer_;
  const Reordering* forward_;
  Slicer slicer_;
  BitBuffer frames_;
};

template <typename Input>
class DeinterleavingDecoder final : public DecoderOf<Input> {
 public:
  DeinterleavingDecoder(std::unique_ptr<DecoderOf<Input>> outer, const Reordering& back)
      : outer_(std::move(outer)), restore_(back) {}

  void decode(Input received, Decoded& out) override { outer_->decode(restore_(received), out); }

 private:
  std::unique_ptr<DecoderOf<Input>> outer_;
  Reorderer restore_;
};

class DeinterleavingStepper final : public SteppedDecoder {
 public:
  DeinterleavingStepper(std::unique_ptr<SteppedDecoder> outer, std::size_t outer_blocks, const Reordering& forward,
                        const Reordering& back)
      : outer_(std::move(outer)), outer_blocks_(outer_blocks), forward_(&forward), restore_(back) {}

  std::size_t preferred_blocks() const override { return divide_up(outer_->preferred_blocks(), outer_blocks_); }
  void start(std::size_t blocks) override {
    outer_->start(blocks * outer_blocks_);
    fresh_ = true;
  }
  bool step(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) override {
    const std::span<std::int16_t> of_frames = extrinsic_.take(extrinsic.size());
    const bool more = outer_->step(restore_(received), out, of_frames);
    forward_->apply(of_frames, extrinsic);
    return more;
  }
  bool advance(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) override {
    const std::span<std::int16_t> of_frames = extrinsic_.take(extrinsic.size());
    // A frame may stop before it writes there, and must not inherit the beliefs of an earlier one.
    if (std::exchange(fresh_, false)) std::ranges::fill(of_frames, 0);
    const bool more = outer_->advance(restore_(received), out, of_frames);
    if (more) forward_->apply(of_frames, extrinsic);
    return more;
  }

 private:
  std::unique_ptr<SteppedDecoder> outer_;
  std::size_t outer_blocks_;  ///< In one block of the interleaver's.
  const Reordering* forward_;
  Reorderer restore_;
  Buffer<std::int16_t> extrinsic_;
  bool fresh_ = true;
};

class Interleaved final : public Code {
 public:
  /// Sends `depth` frames column by column or, with no depth, shuffles each frame.
  Interleaved(std::shared_ptr<const Code> outer, std::optional<std::size_t> depth)
      : outer_(std::move(outer)),
        depth_(depth),
        forward_(order(Reordering::kForward)),
        back_(order(Reordering::kBack)) {}

  Shape shape() const override {
    Shape shape = outer_->shape();
    shape.block_frames = std::lcm(shape.block_frames, depth_.value_or(1));
    return shape;
  }

  std::size_t symbol_bits() const override { return outer_->symbol_bits(); }

  std::unique_ptr<Encoder> make_encoder() const override {
    return std::make_unique<InterleavingEncoder>(outer_->make_encoder(), forward_);
  }

  Decoder make_decoder() const override {
    const auto wrap = [&]<typename Input>(std::unique_ptr<DecoderOf<Input>> outer) -> Decoder {
      return std::make_unique<DeinterleavingDecoder<Input>>(std::move(outer), back_);
    };
    return std::visit(wrap, outer_->make_decoder());
  }

  std::unique_ptr<SteppedDecoder> make_stepped_decoder() const override {
    std::unique_ptr<SteppedDecoder> outer = outer_->make_stepped_decoder();
    if (!outer) return nullptr;
    const std::size_t outer_blocks = shape().block_frames / outer_->shape().block_frames;
    return std::make_unique<DeinterleavingStepper>(std::move(outer), outer_blocks, forward_, back_);
  }

  ExactRates exact_rates(const ChannelModel& channel, std::size_t spacing) const override {
    if (channel.error_chain().memoryless()) return outer_->exact_rates(channel, 1);
    // After a shuffle, or a second interleaver, a frame's symbols are not evenly spaced.
    return depth_ && spacing == 1 ? outer_->exact_rates(channel, *depth_) : ExactRates{};
  }

  std::vector<Convention> conventions() const override {
    std::vector<Convention> all = outer_->conventions();
    const std::string unit = symbol_bits() == 1 ? "a bit" : fmt::format("a symbol of {} bits", symbol_bits());
    all.push_back({"interleaver", depth_ ? fmt::format("{} frames take turns to send {}", *depth_, unit)
                                         : fmt::format("each frame is shuffled alike, {} at a time", unit)});
    return all;
  }

  std::vector<Export> exports() const override {
    std::vector<Export> all = outer_->exports();
    if (!depth_) {
      all.push_back({"shuffle", "for each symbol sent, its place in the frame, from 0; one a line",
                     [this] { return format_indices(forward_.sources()); }});
    }
    return all;
  }

 private:
  Reordering order(Reordering::Direction direction) const {
    const std::size_t bits = outer_->symbol_bits(), symbols = outer_->shape().n / bits;
    return depth_ ? Reordering::by_columns(*depth_, symbols, direction, bits)
                  : Reordering::shuffled(symbols, direction, bits);
  }

  std::shared_ptr<const Code> outer_;
  std::optional<std::size_t> depth_;
  Reordering forward_, back_;
};

std::shared_ptr<const Code> make_interleaved(Params& given, const CodeContext& context) {
  if (given.has("kind") && given.choice("kind") == "random") {
    if (given.has("depth")) throw BadInput("interleave: kind=random shuffles each frame on its own; leave out depth");
    return std::make_shared<Interleaved>(context.outer, std::nullopt);
  }
  given.drop("kind");
  given.default_to("depth", "64");
  return std::make_shared<Interleaved>(context.outer, given.count("depth"));
}

}  // namespace

CodeEntry interleave_entry() {
  const Param depth = {
      .key = "depth", .help = "frames that are sent column by column; 64 unless given", .min = 1, .max = 1 << 20};
  const Param kind = {.key = "kind",
                      .help = "block: by depth, the default; random: shuffles each frame on its own",
                      .kind = Param::kChoice,
                      .choices = {"block", "random"}};
  return {.about = {.name = "interleave",
                    .help = "Reorders the bits or symbols of the code before it, to break up bursts.",
                    .example = "hamming:n=7+interleave:depth=64",
                    .params = {depth, kind}},
          .follows = true,
          .make = make_interleaved};
}

}  // namespace noisewire
