#include "common/foreign/commanded_code.h"

#include <algorithm>

#include "common/codes/foreign.h"

namespace noisewire {
namespace {

std::shared_ptr<Coprocess> start(std::string_view role, const UserCommand& command, const PointSpec& spec) {
  return std::make_shared<Coprocess>(role, command,
                                     std::vector{fmt::format("NOISEWIRE_N={}", spec.shape.block_channel_bits()),
                                                 fmt::format("NOISEWIRE_K={}", spec.shape.block_info_bits()),
                                                 "NOISEWIRE_CODE=" + spec.code, "NOISEWIRE_CHANNEL=" + spec.channel});
}

std::span<const std::uint8_t> checked_bits(Coprocess& program, std::span<const std::uint8_t> answer) {
  const std::uint8_t largest = std::ranges::max(answer);
  if (largest > 1) program.fail(fmt::format("answered with a byte of {}; each must be 0 or 1", largest));
  return answer;
}

PlainEncode encode_by(const std::shared_ptr<Coprocess>& program) {
  return [program](std::span<const std::uint8_t> info, std::span<std::uint8_t> coded) {
    std::ranges::copy(checked_bits(*program, program->ask(std::as_bytes(info), coded.size(), coded.size())),
                      coded.begin());
  };
}

PlainDecode decode_by(const std::shared_ptr<Coprocess>& program, std::size_t block_frames) {
  return [program, block_frames](std::span<const float> llrs, std::span<std::uint8_t> info,
                                 std::span<std::uint8_t> flags) {
    const auto answer = checked_bits(
        *program, program->ask(std::as_bytes(llrs), info.size(), info.size() + flags.size() / block_frames));
    std::ranges::copy(answer.first(info.size()), info.begin());
    for (std::size_t frame = 0; answer.size() > info.size() && frame < flags.size(); ++frame)
      flags[frame] = answer[info.size() + frame / block_frames];
  };
}

}  // namespace

bool is_custom(std::string_view code) { return parse_chain(code).front().name == "custom"; }
bool is_external(std::string_view code) { return parse_chain(code).back().name == "external"; }

Made<Code> make_commanded_code(const Point& point, const std::optional<UserCommand>& encoder,
                               const std::optional<UserCommand>& decoder) {
  const PointSpec& spec = point.spec;
  ForeignParts parts;
  if (encoder && is_custom(spec.code)) parts.make_encode = [=] { return encode_by(start("encoder", *encoder, spec)); };
  if (decoder && is_external(spec.code))
    parts.make_decode = [=] { return decode_by(start("decoder", *decoder, spec), spec.shape.block_frames); };
  Made<Code> code = point.make_code();
  if (parts.make_encode || parts.make_decode)
    code.object = make_foreign_code(spec.shape, code.object, std::move(parts));
  return code;
}

std::string name_for_command(std::string_view line) { return Attachment(std::string(line)).digest.substr(0, 8); }

}  // namespace noisewire
