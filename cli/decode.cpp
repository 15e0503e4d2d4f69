#include <spdlog/spdlog.h>

#include "cli/commands.h"
#include "cli/pipes/checked_decoder.h"
#include "cli/pipes/llr_channel.h"
#include "cli/pipes/observation_stream.h"
#include "cli/pipes/padding.h"
#include "cli/pipes/pipe_options.h"
#include "cli/pipes/streams.h"
#include "cli/pipes/text_frames.h"
#include "common/app/program.h"
#include "common/app/shared_options.h"
#include "common/bits/bit_ops.h"
#include "common/codes/catalogue.h"
#include "common/support/output_file.h"

namespace noisewire {
namespace {

/// LLRs get the decoder that a code has on this channel.
constexpr const char* kLlrChannel = "awgn:esn0=0";
/// Where no channel is named, bits are taken as from this one.
constexpr const char* kBitChannel = "bsc:0.01";

/// Refuses a code that is built to suit its channel, since a stand-in would give it another construction.
std::string independent_of_channel(const std::string& code) {
  make_code(code, nullptr)->make_encoder();
  return code;
}

struct Setting {
  Setting(const std::string& code_spec, const std::string& channel_spec)
      : point(specify_point(code_spec, channel_spec)), code(point.make_code()) {}

  Point point;
  Made<Code> code;
};

/// Decodes a piece; from the last, it also removes the padding.
class PieceDecoder {
 public:
  PieceDecoder(const Setting& setting, Repairs& repairs, std::string& bad_end)
      : point_(setting.point),
        decoder_(std::make_shared<CheckedDecoder>(point_, *setting.code, repairs)),
        bad_end_(bad_end) {}

  std::span<const std::uint8_t> operator()(Piece piece) {
    const Shape& shape = point_.spec.shape;
    const Observations seen = from_stream(point_.channel->output(), piece.bytes, planes_);
    const auto lengths = piece.last ? lengths_behind(shape, seen.uses / 8) : std::nullopt;
    const std::size_t blocks = lengths ? padded_blocks(shape, lengths->most) : seen.uses / shape.block_channel_bits();
    const Bits info = decoder_->decode(seen.slice(0, blocks * shape.block_channel_bits()));
    std::span data(info.data, info.size / 8);
    if (lengths) {
      const DataEnd end = find_end(shape, info, *lengths);
      data = data.first(end.bytes);
      if (!end.intact) bad_end_ = "the end of the data is damaged, so its length may be wrong";
    } else if (piece.last) {
      bad_end_ = "the input is cut short, or is not from this code and channel";
    }
    reverse_each_byte(data);
    return data;
  }

 private:
  const Point& point_;
  std::shared_ptr<CheckedDecoder> decoder_;
  std::string& bad_end_;
  Buffer<std::uint8_t> planes_;
};

/// Returns what is wrong with the stream's end, if anything.
std::string decode_bytes(const Arguments& arguments, const Setting& setting, Repairs& repairs) {
  const Shape& shape = setting.point.spec.shape;
  const Observations::Kind kind = setting.point.channel->output();
  const auto bytes_of = [&](std::size_t blocks) {
    return Observations::bytes_needed(kind, blocks * shape.block_channel_bits());
  };
  const PipePlan plan = plan_pipe(arguments, shape, kind);
  std::string bad_end;
  transform_input(bytes_of(plan.piece_blocks), Observations::bytes_needed(kind, 8), plan.threads,
                  [&] { return PieceDecoder(setting, repairs, bad_end); });
  return bad_end;
}

void decode_text(const Arguments& arguments, const Setting& given, Repairs& repairs) {
  const ChannelModel& channel = *given.point.channel;
  require_text_form(channel);
  const bool samples = channel.gaussian_law().has_value();
  const Shape& shape = given.point.spec.shape;
  const TextRules rules{shape.block_channel_bits(), samples ? TextRules::kIfSeparated : TextRules::kIfNotBits,
                        channel.output() == Observations::kErasableBits};
  std::optional<Setting> for_llrs;
  std::optional<CheckedDecoder> decoder;
  Buffer<std::uint8_t> space;
  read_text_frames(rules, [&](const TextFrames& frames) {
    const bool llrs = !frames.numbers.empty() && !samples;
    if (llrs && !for_llrs) {
      Point& point = for_llrs.emplace(independent_of_channel(*arguments.text("code")), kLlrChannel).point;
      point.channel.object = point.assumed.object = std::make_shared<LlrChannel>();
    }
    const Setting& setting = llrs ? *for_llrs : given;
    if (!decoder) decoder.emplace(setting.point, *setting.code, repairs);
    print_result(
        bit_lines(decoder->decode(observations_of(frames, *setting.point.channel, space)), shape.block_info_bits()));
  });
}

int decode(const Arguments& arguments) {
  const std::string code = arguments.required("code");
  const Setting setting = arguments.has("text") && !arguments.has("channel")
                              ? Setting(independent_of_channel(code), kBitChannel)
                              : Setting(code, arguments.required("channel"));
  Repairs repairs;
  std::string bad_end;
  if (arguments.has("text")) {
    decode_text(arguments, setting, repairs);
  } else {
    bad_end = decode_bytes(arguments, setting, repairs);
  }
  spdlog::info("{} frame{}: {} {}corrected, {} flagged", repairs.frames.load(), repairs.frames == 1 ? "" : "s",
               repairs.blocks_corrected.load(), setting.point.spec.shape.block_frames > 1 ? "blocks " : "",
               repairs.flagged.load());
  if (!bad_end.empty()) spdlog::warn("{}", bad_end);
  return repairs.flagged > 0 || !bad_end.empty() ? kDamaged : kDone;
}

}  // namespace

Command decode_command() {
  return {.name = "noisewire decode",
          .summary = "Decodes standard input to standard output.",
          .example = "echo 1100101 | noisewire decode --code hamming:7 --channel bsc:0.1 --text",
          .options = {{"code", "SPEC", "The code, as it was given to encode"},
                      {"channel", "SPEC", "The channel that the input has been through"},
                      text_option(),
                      threads_option("pieces")},
          .run = decode};
}

}  // namespace noisewire
