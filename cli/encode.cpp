#include <algorithm>

#include "cli/commands.h"
#include "cli/pipes/padding.h"
#include "cli/pipes/pipe_options.h"
#include "cli/pipes/streams.h"
#include "cli/pipes/text_frames.h"
#include "common/app/program.h"
#include "common/app/shared_options.h"
#include "common/bits/bit_ops.h"
#include "common/codes/catalogue.h"
#include "common/measure/point.h"
#include "common/support/output_file.h"

namespace noisewire {
namespace {

class PieceEncoder {
 public:
  explicit PieceEncoder(const Code& code) : shape_(code.shape()), encoder_(code.make_encoder()) {}

  Bits encode(ConstBits info) {
    const Bits coded = coded_.take(info.size / shape_.block_info_bits() * shape_.block_channel_bits());
    encoder_->encode(info, coded);
    return coded;
  }

  std::span<const std::uint8_t> operator()(Piece piece) {
    reverse_each_byte(piece.bytes);
    const Bits coded = encode(piece.last ? padded(piece.bytes) : Bits{piece.bytes.data(), 8 * piece.bytes.size()});
    clear_tail(coded);
    reverse_each_byte(coded.bytes());
    return coded.bytes();
  }

 private:
  Bits padded(std::span<const std::uint8_t> data) {
    const Bits info = padded_.take(padded_blocks(shape_, data.size()) * shape_.block_info_bits());
    std::fill(std::ranges::copy(data, info.data).out, info.data + bytes_for(info.size), 0);
    info.flip(8 * data.size());
    return info;
  }

  Shape shape_;
  std::shared_ptr<Encoder> encoder_;
  BitBuffer padded_, coded_;
};

int encode(const Arguments& arguments) {
  const std::string typed = arguments.required("code");
  const Made<Code> code = arguments.has("channel") ? Point(specify_point(typed, *arguments.text("channel"))).make_code()
                                                   : make_code(typed, nullptr);
  const Shape shape = code->shape();
  if (arguments.has("text")) {
    PieceEncoder encoder(*code);
    BitBuffer info;
    read_text_frames({.length = shape.block_info_bits()}, [&](const TextFrames& frames) {
      print_result(bit_lines(encoder.encode(bits_marked(frames.bits, '1', info)), shape.block_channel_bits()));
    });
    return kDone;
  }
  const PipePlan plan = plan_pipe(arguments, shape, Observations::kBits);
  transform_input(plan.piece_blocks * shape.block_info_bits() / 8, 0, plan.threads,
                  [&] { return PieceEncoder(*code); });
  return kDone;
}

}  // namespace

Command encode_command() {
  return {.name = "noisewire encode",
          .summary = "Encodes standard input to standard output.",
          .example = "echo 1000 | noisewire encode --code hamming:7 --text",
          .options = {{"code", "SPEC", "The code, as `noisewire list` shows them"},
                      {"channel", "SPEC", "The channel, for a code that is built to suit it"},
                      text_option(),
                      threads_option("pieces")},
          .run = encode};
}

}  // namespace noisewire
