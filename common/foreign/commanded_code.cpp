#include "common/foreign/commanded_code.h"

#include <algorithm>

#include "common/codes/foreign.h"

namespace noisewire {
namespace {

const CodeEntry& entry_of(const Spec& link) { return find_entry(code_catalogue(), link.name, "code"); }
bool follows_a_code(const Spec& link) { return entry_of(link).follows; }
bool has_link(std::string_view code, std::string_view name) {
  return std::ranges::count(parse_chain(code), name, &Spec::name) > 0;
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

bool is_custom(std::string_view code) { return has_link(code, "custom"); }
bool is_external(std::string_view code) { return has_link(code, "external"); }

std::string marked_external(std::string_view code, const std::string& name) {
  std::vector<Spec> chain = parse_chain(code);
  const auto last_code = std::ranges::find_if_not(chain.rbegin(), chain.rend(), follows_a_code);
  chain.insert(last_code.base(), {"external", {{"name", name}}});
  return format_chain(chain);
}

Made<Code> make_commanded_code(const Point& point, const std::optional<UserCommand>& encoder,
                               const std::optional<UserCommand>& decoder) {
  Made<Code> code = point.make_code();
  const std::vector<Spec> chain = parse_chain(code.spec);
  const auto mark = std::ranges::find(chain, "external", &Spec::name);
  if (mark == chain.end()) return code;
  if (!std::all_of(mark + 1, chain.end(), follows_a_code) || (is_custom(code.spec) && mark != chain.begin() + 1))
    throw BadInput("in {}, only interleavers may follow external, and custom cannot be chained to another code",
                   code.spec);

  // The programs get the code before the mark. The interleavers after it stay ours.
  const Attachments& attachments = point.spec.attachments;
  const Made<Code> theirs = make_code(format_chain({chain.begin(), mark}), &*point.assumed, attachments);
  const Shape shape = theirs->shape();
  const std::vector<std::string> variables = {
      fmt::format("NOISEWIRE_N={}", shape.block_channel_bits()), fmt::format("NOISEWIRE_K={}", shape.block_info_bits()),
      "NOISEWIRE_CODE=" + theirs.spec, "NOISEWIRE_CHANNEL=" + point.spec.channel};
  ForeignParts parts;
  if (encoder && is_custom(code.spec))
    parts.make_encode = [=] { return encode_by(std::make_shared<Coprocess>("encoder", *encoder, variables)); };
  if (decoder)
    parts.make_decode = [=] {
      return decode_by(std::make_shared<Coprocess>("decoder", *decoder, variables), shape.block_frames);
    };
  code.object = make_foreign_code(shape, theirs.object, std::move(parts));
  for (const Spec& link : std::span(mark + 1, chain.end())) {
    Params params(entry_of(link).about, link, attachments);
    code.object = entry_of(link).make(params, {.channel = &*point.assumed, .outer = code.object});
  }
  return code;
}

std::string name_for_command(std::string_view line) { return Attachment(std::string(line)).digest.substr(0, 8); }

}  // namespace noisewire
